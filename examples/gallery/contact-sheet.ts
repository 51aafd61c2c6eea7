import { disposeModels } from './models.js';
import { Overlay } from './overlay.js';
import { entries } from './scene-list.js';
import { Stage } from './stage.js';
import { secondsOf, Take } from './take.js';

const [WIDTH, HEIGHT, LABEL] = [320, 180, 18];

function canvasOf(width: number, height: number): CanvasRenderingContext2D {
  return Object.assign(document.createElement('canvas'), { width, height }).getContext('2d')!;
}

/** A PNG data URL with a row for each scene: its moments through the camera, then the second and last from outside. */
export async function contactSheet(names: string[], at?: number[]): Promise<string> {
  const named = (name: string): typeof entries => {
    const found = entries.filter(({ key, subject, file }) => [key, subject, file].includes(name));
    if (found.length === 0) throw new Error(`There is no scene "${name}".`);
    return found;
  };
  const rows = (names.length > 0 ? names.flatMap(named) : entries).map(({ key, scene }) => {
    const moments = at ?? scene.moments ?? [0.125, 0.375, 0.625, 0.875].map((share) => share * secondsOf(scene));
    return { key, scene, moments };
  });
  const columns = Math.max(...rows.map(({ moments }) => moments.length));
  const sheet = canvasOf((columns + 2) * (WIDTH + 2), rows.length * (HEIGHT + LABEL));
  sheet.fillRect(0, 0, sheet.canvas.width, sheet.canvas.height);
  sheet.font = '13px sans-serif';
  sheet.fillStyle = 'white';
  const stage = new Stage(WIDTH, HEIGHT);
  const [through, outside] = [canvasOf(WIDTH, HEIGHT), canvasOf(WIDTH, HEIGHT)];

  for (const [row, { key, scene, moments }] of rows.entries()) {
    const [take, overlay] = await Promise.all([Take.start(scene, 'inline'), Overlay.of(scene)]);
    const paste = ({ canvas }: CanvasRenderingContext2D, column: number, label: string): void => {
      sheet.drawImage(canvas, column * (WIDTH + 2), row * (HEIGHT + LABEL) + LABEL);
      sheet.fillText(label, column * (WIDTH + 2) + 2, row * (HEIGHT + LABEL) + 14, WIDTH - 4);
    };
    for (const [i, time] of moments.entries()) {
      take.runTo(time);
      stage.draw(take, overlay, through, outside);
      paste(through, i, [i === 0 ? key : '', `${time} s`, ...take.readouts].join('  '));
      if (i === 1) paste(outside, columns, `outside, ${time} s`);
      if (i === moments.length - 1) paste(outside, columns + 1, `outside, ${time} s`);
    }
    if (take.errors.length > 0) throw new Error(`${key}: ${take.errors[0]}`);
    take.dispose();
    disposeModels(overlay.models);
  }
  return sheet.canvas.toDataURL();
}
