// Shows the score and the live evaluation tree over the playground.
import type { CameraControl } from './camera-control.js';
import type { Quest } from './quest.js';

type Inspection = Awaited<ReturnType<CameraControl['cameras']['inspect']>>;
type Tree = Inspection['stack'][number]['tree'];

/** Seconds between calls of `inspect`, which is a round trip to the worker and not meant for every frame. */
const TREE_PERIOD = 0.1;

function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no element #${id}.`);
  return found;
}

function write(id: string, text: string): void {
  const target = element(id);
  if (target.textContent !== text) target.textContent = text;
}

function branch(tree: Tree, last: boolean): string[] {
  const [head, ...rest] = treeLines(tree);
  return [(last ? '└ ' : '├ ') + head, ...rest.map((line) => (last ? '  ' : '│ ') + line)];
}

function treeLines(tree: Tree): string[] {
  if (!tree) return ['(empty)'];
  if (tree.kind === 'leaf') return [tree.camera ?? '(frozen pose)'];
  if (tree.kind === 'reference') return [`→ ${tree.context}`, ...branch(tree.tree, true)];
  const percent = Math.round(tree.progress * 100);
  return [`${tree.transition} ${percent}%`, ...branch(tree.source, false), ...branch(tree.target, true)];
}

/** The stack as text, top context first. */
function stackText({ stack }: Inspection): string {
  const contexts = stack.map(({ context, tree }) => [context, ...branch(tree, true)].join('\n'));
  return contexts.reduceRight((above, below) => `${above}\n${below}`);
}

export function showFailure(error: unknown): void {
  write('failure', error instanceof Error ? error.message : String(error));
  element('failure').hidden = false;
}

/** Returns the function that keeps the text over the game up to date. */
export function createHud(control: CameraControl, quest: Quest): (dt: number) => void {
  let untilInspect = 0;
  element('shared').hidden = !crossOriginIsolated;
  write('transport', control.cameras.transport);

  return (dt) => {
    write('gems', `${quest.gems.taken}/${quest.gems.total}`);
    write('balloons', `${quest.balloons.taken}/${quest.balloons.total}`);
    if (quest.won) write('goal', 'The lighthouse is lit!');
    element('crosshair').hidden = !control.aiming;
    element('end-cutscene').hidden = !control.inCutscene;
    document.body.classList.toggle('aiming', control.aiming);
    document.body.classList.toggle('cutscene', control.inCutscene);

    untilInspect -= dt;
    if (untilInspect > 0) return;
    // One call at a time, so that a slow answer cannot overwrite a newer one.
    untilInspect = Infinity;
    control.cameras.inspect().then((inspection) => {
      write('tree', stackText(inspection));
      untilInspect = TREE_PERIOD;
    }, showFailure);
  };
}
