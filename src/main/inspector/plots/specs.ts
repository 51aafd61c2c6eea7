// The list of plots, and how each one scales and labels its values.

import { SAMPLE } from './history.js';

/** One curve of a plot. */
export interface Series {
  /** The field of `SAMPLE` that it shows. */
  readonly word: number;
  /** The label that goes before its value. */
  readonly name?: string;
  readonly unit: string;
  readonly color: string;
}

export interface PlotSpec {
  readonly title: string;
  readonly series: readonly Series[];
  /** `zero`: from 0 up. `range`: from the least value to the greatest. `apart`: each series about its own middle. */
  readonly scale: 'zero' | 'range' | 'apart';
  /** The smallest range that the plot's height may stand for, so that rounding does not look like shake. */
  readonly least: number;
  readonly digits: number;
  /** Its values are shown from -180 to 180. */
  readonly wraps?: boolean;
}

const [RED, GREEN, BLUE, VIOLET] = ['#ff8585', '#6fdc9c', '#62b4ff', '#b8a1ff'];

function trio(names: readonly ('x' | 'y' | 'z' | 'yaw' | 'pitch' | 'roll')[], unit: string): Series[] {
  return names.map((name, i) => ({ word: SAMPLE[name], name, unit, color: [RED, GREEN, BLUE][i] }));
}

function one(word: number, unit: string, color = BLUE): Series[] {
  return [{ word, unit, color }];
}

export const PLOT_SPECS: readonly PlotSpec[] = [
  { title: 'Position', series: trio(['x', 'y', 'z'], ' m'), scale: 'apart', least: 0.1, digits: 2 },
  { title: 'Speed', series: one(SAMPLE.speed, ' m/s'), scale: 'zero', least: 1, digits: 2 },
  { title: 'Acceleration', series: one(SAMPLE.acceleration, ' m/s²'), scale: 'zero', least: 5, digits: 1 },
  { title: 'Boom length', series: one(SAMPLE.boom, ' m', GREEN), scale: 'range', least: 0.5, digits: 2 },
  { title: 'Angles', series: trio(['yaw', 'pitch', 'roll'], '°'), scale: 'apart', least: 2, digits: 1, wraps: true },
  { title: 'Turn rate', series: one(SAMPLE.turnRate, '°/s', VIOLET), scale: 'zero', least: 10, digits: 1 },
  {
    title: 'Field of view',
    series: [...one(SAMPLE.fov, '°', VIOLET), ...one(SAMPLE.height, ' m tall', GREEN)],
    scale: 'range',
    least: 2,
    digits: 1,
  },
  { title: 'Frame time', series: one(SAMPLE.step, ' ms', '#98a2b8'), scale: 'zero', least: 20, digits: 1 },
];
