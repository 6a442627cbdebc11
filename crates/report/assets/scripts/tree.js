// A tree as linked nodes, from the JSON that `src/tree/nodes.rs` writes.

/**
 * How the codes and replies of a game are drawn.
 * @typedef {object} Look
 * @property {boolean} hasTiles Whether a reply is a row of tiles, such as `GYB`.
 * @property {boolean} hasNames Whether a code is a name, which has no places.
 * @property {string | null} alphabet The symbols of codes; `null` for a list or a table.
 * @property {(code: string) => string} hitReply The reply that a guess gets when it is the secret.
 */

/**
 * @typedef {object} TreeParts
 * @property {boolean} hasLies If so, a hit has a branch, and a secret has many leaves.
 * @property {{code: string, reply: string}[]} clues The moves before the tree begins. Every count
 *   of guesses includes them.
 * @property {TreeNode[]} nodes Every node, each before its subtrees. The first is the root.
 * @property {TreeNode[]} endings For each secret, the node that names it if no lie is told.
 * @typedef {Look & TreeParts} Tree
 */

/**
 * @typedef {object} TreeNode
 * @property {Tree} tree
 * @property {string} code The guess to play, or the secret that is known.
 * @property {string} role `probe`, `candidate` or `known`.
 * @property {TreeNode | undefined} parent
 * @property {string} reply The reply that leads here from the parent.
 * @property {number} place Among its siblings, from 1.
 * @property {number} depth
 * @property {number} guesses
 * @property {number} secrets
 * @property {number} worst
 * @property {number | null} average
 * @property {TreeNode[]} children
 * @property {[number, string][]} [lies] Each false reply on the way to a known secret: its turn,
 *   from 1, and the true reply.
 * @property {TreeNode} [hit]
 * @property {TreeNode[]} [branches]
 */

/**
 * @typedef {object} TreeData
 * @property {boolean} tiles
 * @property {boolean} names
 * @property {string | null} alphabet
 * @property {string} hit
 * @property {[string, string][]} unusualHits
 * @property {[string, string][]} clues
 * @property {(string | null)[]} replies
 * @property {[string, number, number, number, ...number[]][]} nodes
 * @property {number[]} [endings]
 * @property {[number, string][][]} [lies] Those of each known secret, in the order of the nodes.
 */

const ROLES = ["probe", "candidate", "known"];

/** @param {TreeData} data */
export function readTree(data) {
  const unusualHits = new Map(data.unusualHits);
  /** @type {Tree} */
  const tree = {
    hasTiles: data.tiles,
    hasNames: data.names,
    alphabet: data.alphabet,
    hitReply: (code) => unusualHits.get(code) ?? data.hit,
    hasLies: "endings" in data,
    clues: data.clues.map(([code, reply]) => ({ code, reply })),
    nodes: [],
    endings: [],
  };
  const nodes = link(tree, data);
  const endings = data.endings?.map((index) => nodes[index]);
  tree.nodes = nodes;
  tree.endings = endings ?? nodes.filter((node) => node.role !== "probe");
  return tree;
}

/**
 * @param {Tree} tree
 * @param {TreeData} data
 */
function link(tree, data) {
  /** @type {TreeNode[]} */
  const latest = [];
  const lies = data.lies?.values();
  return data.nodes.map(([code, depth, reply, roleIndex, ...figures]) => {
    const node = makeNode(tree, code, ROLES[roleIndex], latest[depth - 1]);
    if (figures.length > 0) {
      const [secrets, worst, average] = figures;
      node.secrets = secrets;
      node.worst = worst + tree.clues.length;
      node.average = average === null ? null : average + tree.clues.length;
    }
    if (node.parent) {
      node.reply = data.replies[reply] ?? tree.hitReply(node.parent.code);
      node.parent.children.push(node);
    }
    if (lies && node.role === "known") node.lies = lies.next().value;
    latest[depth] = node;
    return node;
  });
}

/**
 * A node with the figures of a leaf.
 * @param {Tree} tree
 * @param {string} code
 * @param {string} role
 * @param {TreeNode | undefined} parent
 * @returns {TreeNode}
 */
function makeNode(tree, code, role, parent) {
  const depth = parent ? parent.depth + 1 : 0;
  const guesses = tree.clues.length + depth + (role === "known" ? 0 : 1);
  const figures = { secrets: 1, worst: guesses, average: guesses };
  const place = (parent?.children.length ?? 0) + 1;
  return { tree, code, role, parent, reply: "", place, depth, guesses, ...figures, children: [] };
}

/**
 * The node after the guess of `node` hits, if that ends a game. It is not one of the children.
 * @param {TreeNode} node
 */
export function hitBelow(node) {
  const { tree, code } = node;
  if (node.role !== "candidate" || tree.hasLies) return undefined;
  node.hit ??= { ...makeNode(tree, code, "known", node), reply: tree.hitReply(code) };
  return node.hit;
}

/**
 * A node for each reply that the guess of `node` can get.
 * @param {TreeNode} node
 */
export function branchesOf(node) {
  const hit = hitBelow(node);
  node.branches ??= hit ? [...node.children, hit] : node.children;
  return node.branches;
}

/**
 * The node that `reply` leads to, if any secret gives it.
 * @param {TreeNode} node
 * @param {string} reply
 */
export function follow(node, reply) {
  return branchesOf(node).find((branch) => branch.reply === reply);
}

/**
 * The nodes from the root down to `node`.
 * @param {TreeNode | undefined} node
 */
export function pathTo(node) {
  const path = [];
  for (let step = node; step; step = step.parent) path.push(step);
  return path.reverse();
}

/**
 * Each guess on the way to `node`, with the reply that it got.
 * @param {TreeNode} node
 */
export function turnsTo(node) {
  const path = pathTo(node);
  return path
    .slice(1)
    .map(({ reply }, at) => ({ code: path[at].code, role: path[at].role, reply }));
}

/** @param {TreeNode} node */
export function isLeaf(node) {
  return node.children.length === 0;
}
