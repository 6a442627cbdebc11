// The tree that the page holds, as linked nodes. `src/tree/nodes.rs` writes it.

const ROLES = ["probe", "candidate", "known"];
const data = JSON.parse(document.getElementById("nodes").textContent);
const unusualHits = new Map(data.unusualHits);

/** Whether a reply is a row of tiles, such as `GYB`. */
export const hasTiles = data.tiles;

/** Whether a code is a name, which has no places. */
export const hasNames = data.names;

/** The symbols that codes are made of. It is `null` if the secrets come from a list or a table. */
export const alphabet = data.alphabet;

/** Whether replies may be false. A hit then has a branch, and a secret has many leaves. */
export const hasLies = "endings" in data;

/** The moves that were played before the tree begins. Every count of guesses includes them. */
export const clues = data.clues.map(([code, reply]) => ({ code, reply }));

/** Every node, each before its subtrees. */
export const nodes = link(data.nodes);
export const root = nodes[0];

/** The reply that a guess gets when it is the secret. */
export function hitReply(code) {
  return unusualHits.get(code) ?? data.hit;
}

/** For each secret, the node that names it if no lie is told. */
export function endingNodes() {
  if (hasLies) return data.endings.map((index) => nodes[index]);
  return nodes.filter((node) => node.role !== "probe");
}

function link(rows) {
  const latest = [];
  return rows.map(([code, depth, reply, roleIndex, ...figures]) => {
    const node = makeNode(code, ROLES[roleIndex], latest[depth - 1]);
    if (figures.length > 0) {
      const [secrets, worst, average] = figures;
      node.secrets = secrets;
      node.worst = worst + clues.length;
      node.average = average === null ? null : average + clues.length;
    }
    if (node.parent) {
      node.reply = data.replies[reply] ?? hitReply(node.parent.code);
      node.parent.children.push(node);
    }
    latest[depth] = node;
    return node;
  });
}

/** A node with the figures of a leaf. Its `place` among its siblings counts from 1. */
function makeNode(code, role, parent) {
  const depth = parent ? parent.depth + 1 : 0;
  const guesses = clues.length + depth + (role === "known" ? 0 : 1);
  const figures = { secrets: 1, worst: guesses, average: guesses };
  const place = (parent?.children.length ?? 0) + 1;
  return { code, role, parent, place, depth, guesses, ...figures, children: [] };
}

/** The node after the guess of `node` hits, if that ends a game. It is not one of the children. */
export function hitBelow(node) {
  if (node.role !== "candidate" || hasLies) return undefined;
  node.hit ??= { ...makeNode(node.code, "known", node), reply: hitReply(node.code) };
  return node.hit;
}

/** A node for each reply that the guess of `node` can get. */
export function branchesOf(node) {
  const hit = hitBelow(node);
  node.branches ??= hit ? [...node.children, hit] : node.children;
  return node.branches;
}

/** The node that `reply` leads to, if any secret gives it. */
export function follow(node, reply) {
  return branchesOf(node).find((branch) => branch.reply === reply);
}

/** The nodes from the root down to `node`. */
export function pathTo(node) {
  const path = [];
  for (let step = node; step; step = step.parent) path.push(step);
  return path.reverse();
}

export function isLeaf(node) {
  return node.children.length === 0;
}
