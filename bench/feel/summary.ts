// Adds up the verdicts of many scenes, and sets them as a table.
import { alignColumns } from '../report.ts';
import { sum } from '../statistics.ts';
import type { Verdict } from './judge.ts';
import { type Measure, type PresetName, PRESETS } from './presets.ts';

/** One camera at one frame rate. */
export interface Result {
  preset: PresetName;
  peer: boolean;
  fps: number;
  /** By seed. */
  verdicts: Map<number, Verdict>;
}

type FaultName = Exclude<Measure, 'boom' | 'yaw'>;

const FAULTS: [FaultName, label: string, unit: string][] = [
  ['pops', 'pop', 'm'],
  ['hidden', 'hidden', 's'],
  ['inWall', 'in a wall', 's'],
  ['inHero', 'in the hero', 's'],
];

const total = (all: Verdict[], of: (verdict: Verdict) => number): number => sum(all.map(of));
const most = (all: Verdict[], of: (verdict: Verdict) => number): number => Math.max(...all.map(of));
const percent = (all: Verdict[], frames: (verdict: Verdict) => number): number =>
  (100 * total(all, frames)) / total(all, (verdict) => verdict.frames);

const COLUMNS: [heading: string, Measure, (all: Verdict[]) => string][] = [
  ['pops', 'pops', (all) => String(total(all, ({ pops }) => pops.count))],
  ['hidden', 'hidden', (all) => String(total(all, ({ hidden }) => hidden.frames))],
  ['share', 'hidden', (all) => `${percent(all, ({ hidden }) => hidden.frames).toFixed(2)}%`],
  ['afar', 'hidden', (all) => `${percent(all, ({ hiddenAfar }) => hiddenAfar.frames).toFixed(2)}%`],
  ['longest', 'hidden', (all) => `${most(all, ({ hidden }) => hidden.longest).toFixed(2)} s`],
  ['in a wall', 'inWall', (all) => String(total(all, ({ inWall }) => inWall.frames))],
  ['in the hero', 'inHero', (all) => String(total(all, ({ inHero }) => inHero.frames))],
  ['cuts', 'cuts', (all) => String(total(all, ({ cuts }) => cuts.frames))],
  ['boom', 'boom', (all) => `${percent(all, ({ boom, frames }) => boom * frames).toFixed(0)}%`],
  ['yaw', 'yaw', (all) => `${most(all, ({ yaw }) => yaw.size).toFixed(0)}°`],
];

function cells({ preset, peer, fps, verdicts }: Result): string[] {
  const all = [...verdicts.values()];
  return [
    peer ? '  camera-controls' : preset,
    String(fps),
    String(total(all, ({ frames }) => frames)),
    ...COLUMNS.map(([, measure, format]) => (PRESETS[preset].measures.includes(measure) ? format(all) : '-')),
  ];
}

/** Says where the worst fault of each kind is. */
function worstFaults({ preset, fps, verdicts }: Result): string[] {
  return FAULTS.filter(([name]) => PRESETS[preset].measures.includes(name)).flatMap(([name, label, unit]) => {
    const found = [...verdicts].flatMap(([seed, { [name]: fault }]) => (fault.worst ? { seed, ...fault.worst } : []));
    const [worst] = found.toSorted((a, b) => b.size - a.size);
    if (!worst) return [];
    const where = `--preset ${preset} --fps ${fps} --seed ${worst.seed} --around ${worst.frame}`;
    return `${`${label}, ${worst.size.toFixed(2)} ${unit}`.padEnd(22)}${where}`;
  });
}

export function formatResults(results: Result[]): string {
  const faults = results.filter(({ peer }) => !peer).flatMap(worstFaults);
  return [
    ...alignColumns([['', 'fps', 'frames', ...COLUMNS.map(([heading]) => heading)], ...results.map(cells)]),
    'Hidden, in a wall and in the hero are in frames. A dash means that the measure does not apply to that camera.',
    'Afar is the share of frames with the hero hidden and the lens over 1 m from the head.',
    ...(faults.length > 0 ? ['', 'The worst faults, and the options that show their frames:', ...faults] : []),
  ].join('\n');
}
