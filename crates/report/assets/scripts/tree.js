// A tree as linked nodes, from the JSON that `src/tree/nodes.rs` writes.

/**
 * How the codes and replies of a game are drawn.
 * @typedef {object} Look
 * @property {boolean} hasTiles Whether a reply is a row of tiles, such as `GYB`.
 * @property {boolean} hasNames Whether a code is a name, which has no places.
 * @property {string | null} alphabet The symbols of codes; `null` for a list or a table.
 * @property {(code: string) => string} hitReply The reply that a guess gets when it is the secret.
 * @property {number} [boards] If there are several, a reply has a part for each: `1S 1B | -`.
 * @property {Map<string, number>} [costs] What each guess costs, if guesses have costs.
 */

/**
 * @typedef {object} TreeParts
 * @property {boolean} hasLies If so, a hit has a branch, and a secret has many leaves.
 * @property {boolean} isUncertain If so, a secret has many games, and counts with its worst.
 * @property {boolean[]} boardsHit For each of several boards, whether a clue has hit it.
 * @property {{code: string, reply: string}[]} clues The moves before the tree begins. Every count
 *   of guesses includes them.
 * @property {TreeNode[]} nodes Every node, each before its subtrees. The first is the root.
 * @property {TreeNode[]} endings The last guess of each game in which no lie is told, or else the
 *   node that names its secret.
 * @typedef {Look & TreeParts} Tree
 */

/**
 * @typedef {object} TreeNode
 * @property {Tree} tree
 * @property {string} code The guess to play, or the secret that is known.
 * @property {string} role `probe`, `candidate` or `known`; `partial` if it may hit a board, but
 *   cannot end the game.
 * @property {TreeNode | undefined} parent
 * @property {string} reply The reply that leads here from the parent.
 * @property {number} place Among its siblings, from 1.
 * @property {number} depth
 * @property {number} guesses
 * @property {number} spent What those guesses cost. In a game without costs, each costs 1.
 * @property {number} secrets With several boards, the ways to choose them.
 * @property {number} worst The guesses of the longest game through here.
 * @property {number} dearest The cost of the dearest.
 * @property {number | null} average Of the cost.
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
 * @property {(string | null | (string | null)[])[]} replies A hit is `null`.
 * @property {[string, number, number, number, ...number[]][]} nodes
 * @property {number[]} [endings]
 * @property {[number, string][][]} [lies] Those of each known secret, in the order of the nodes.
 * @property {[string, number][]} [costs]
 * @property {boolean[]} [boardsHit]
 * @property {boolean} [uncertain]
 */

const ROLES = ["probe", "candidate", "known", "partial"];

/** What stands between the parts of a reply, and the part of a board that is done. */
export const BETWEEN_BOARDS = " | ";
export const DONE = "-";

/** @param {TreeData} data */
export function readTree(data) {
  const unusualHits = new Map(data.unusualHits);
  /** @type {Tree} */
  const tree = {
    hasTiles: data.tiles,
    hasNames: data.names,
    alphabet: data.alphabet,
    hitReply: (code) => unusualHits.get(code) ?? data.hit,
    boards: data.boardsHit?.length,
    costs: data.costs && new Map(data.costs),
    hasLies: "endings" in data,
    isUncertain: "uncertain" in data,
    boardsHit: data.boardsHit ?? [],
    clues: data.clues.map(([code, reply]) => ({ code, reply })),
    nodes: [],
    endings: [],
  };
  const nodes = link(tree, data);
  const endings = data.endings?.map((index) => nodes[index]);
  tree.nodes = nodes;
  tree.endings = endings ?? nodes.filter(({ role }) => role === "candidate" || role === "known");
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
  const ofClues = costOfClues(tree);
  /** @type {(reply: number, hit: string) => string} */
  const spell = (reply, hit) =>
    [data.replies[reply]]
      .flat()
      .map((part) => part ?? hit)
      .join(BETWEEN_BOARDS);
  const usual = data.replies.map((_, reply) => spell(reply, data.hit));
  return data.nodes.map(([code, depth, reply, roleIndex, ...figures]) => {
    const node = makeNode(tree, code, ROLES[roleIndex], latest[depth - 1]);
    if (figures.length > 0) {
      const [secrets, worst, average, dearest = worst] = figures;
      node.secrets = secrets;
      node.worst = worst + tree.clues.length;
      node.dearest = dearest + ofClues;
      node.average = average === null ? null : average + ofClues;
    }
    if (node.parent) {
      const hit = tree.hitReply(node.parent.code);
      node.reply = hit === data.hit ? usual[reply] : spell(reply, hit);
      node.parent.children.push(node);
    }
    if (lies && node.role === "known") node.lies = lies.next().value;
    latest[depth] = node;
    return node;
  });
}

/**
 * @param {Look} look
 * @param {string} guess
 */
export function costOf({ costs }, guess) {
  return costs?.get(guess) ?? 1;
}

/** @param {Tree} tree */
function costOfClues(tree) {
  return tree.clues.reduce((sum, { code }) => sum + costOf(tree, code), 0);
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
  const spent = (parent?.spent ?? costOfClues(tree)) + (role === "known" ? 0 : costOf(tree, code));
  const place = (parent?.children.length ?? 0) + 1;
  return {
    tree,
    code,
    role,
    parent,
    reply: "",
    place,
    depth,
    guesses,
    spent,
    secrets: 1,
    worst: guesses,
    dearest: spent,
    average: spent,
    children: [],
  };
}

/**
 * The node after the guess of `node` hits, if that ends a game. It is not one of the children.
 * @param {TreeNode} node
 */
export function hitBelow(node) {
  const { tree, code } = node;
  if (node.role !== "candidate" || tree.hasLies) return undefined;
  const parts = boardsDone(node).map((isDone) => (isDone ? DONE : tree.hitReply(code)));
  node.hit ??= { ...makeNode(tree, code, "known", node), reply: parts.join(BETWEEN_BOARDS) };
  return node.hit;
}

/**
 * What each board says in `reply`.
 * @param {Look} look
 * @param {string} reply
 */
export function partsOf({ boards = 1 }, reply) {
  return boards > 1 ? reply.split(BETWEEN_BOARDS) : [reply];
}

/**
 * For each board, whether it was hit before the guess of `node`.
 * @param {TreeNode} node
 */
function boardsDone({ tree, parent, reply }) {
  if (!tree.boards) return [false];
  if (!parent) return tree.boardsHit;
  // A table may use the word of a hit for a guess that is no secret.
  const hit = parent.role === "probe" ? DONE : tree.hitReply(parent.code);
  return partsOf(tree, reply).map((part) => part === DONE || part === hit);
}

/**
 * The secret of each board, in the game that ends at `node`. It is the last guess that the board has
 * answered.
 * @param {TreeNode} node
 */
export function secretsAt(node) {
  const { tree, code, role } = node;
  if (!tree.boards) return [code];
  const secrets = boardsDone(node).map((isDone) => (isDone || role === "known" ? "" : code));
  /** @type {(guess: string, reply: string) => void} */
  const fill = (guess, reply) => {
    for (const [board, part] of partsOf(tree, reply).entries()) {
      if (part !== DONE) secrets[board] ||= guess;
    }
  };
  for (let step = node; step.parent && secrets.includes(""); step = step.parent) {
    fill(step.parent.code, step.reply);
  }
  for (const clue of [...tree.clues].reverse()) fill(clue.code, clue.reply);
  return secrets;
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
