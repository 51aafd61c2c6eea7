import { builtInNodes, builtInTransitions } from 'dollygrip/worker';
import { createScene } from '../../support/scene.js';

export const linear = (duration = 1) => ({ type: 'linear', duration });

/** A camera that stands at `x`. */
export const at = (x, rest = {}) => ({ nodes: [{ node: 'fixedPose', position: [x, 0, 0] }], ...rest });

/** A camera that follows the parameter `hero`, and then runs `more`. */
export const following = (inputs = {}, ...more) => ({
  params: { hero: { type: 'target', required: true } },
  nodes: [{ node: 'follow', target: { param: 'hero' }, ...inputs }, ...more],
});

/** A tree on one line: `(a > b)` is a blend, `game:a` a reference, and `*` a frozen pose. */
function sketch(tree) {
  if (tree === null) return '';
  if (tree.kind === 'blend') return `(${sketch(tree.source)} > ${sketch(tree.target)})`;
  return tree.kind === 'reference' ? `${tree.context}:${sketch(tree.tree)}` : (tree.camera ?? '*');
}

/** A scene with three contexts, cameras `a`, `b` and `c` at x = 0, 100 and 200, and any nodes and transitions given. */
export async function createStage({ cameras = {}, nodes = {}, transitions = {}, ...options }: any = {}) {
  const scene = await createScene({
    contexts: ['game', 'scene', 'menu'],
    cameras: { a: at(0), b: at(100), c: at(200), ...cameras },
    inline: async () => ({
      nodes: { ...builtInNodes, ...nodes },
      transitions: { ...builtInTransitions, ...transitions },
    }),
    ...options,
  });
  return {
    ...scene,

    /** Activates a camera and runs a frame that takes no time. Returns the handle. */
    show(name, activation?) {
      const handle = scene.cameras.activate(name, activation);
      scene.step(0);
      return handle;
    },

    /** Runs a frame, and returns the pose's x without its rounding noise. */
    stepX: (dt) => Math.round(scene.step(dt).position.x * 1e6) / 1e6 + 0,

    /** The sketch of each context's tree, bottom first. */
    trees: async () => (await scene.cameras.inspect()).stack.map(({ context, tree }) => `${context} ${sketch(tree)}`),

    /** The events since the last call, each as its type and then its code or camera. */
    news: () =>
      scene.events
        .splice(0)
        .map((event) => `${event.interrupted ? 'interrupted' : event.type} ${event.code ?? event.camera}`),
  };
}
