import type { Scene } from './scene.js';

const WIDTH = 76;

/** Plain data as JavaScript, on one line where it fits. */
export function print(value: unknown, indent = ''): string {
  if (typeof value === 'string') return `'${value}'`;
  if (typeof value === 'number') return String(+value.toFixed(4));
  if (typeof value !== 'object' || value === null) return String(value);
  const list = Array.isArray(value);
  const items = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => (list ? '' : `${key}: `) + print(item, `${indent}  `));
  const short = list ? `[${items.join(', ')}]` : `{ ${items.join(', ')} }`;
  if (indent.length + short.length <= WIDTH && !short.includes('\n')) return short;
  return `${list ? '[' : '{'}\n${items.map((item) => `${indent}  ${item},\n`).join('')}${indent}${list ? ']' : '}'}`;
}

/** A scene's definitions, and then its cues. */
export function sourceText({ cameras, cues = [] }: Scene): string {
  const definitions = Object.entries(cameras).map(([name, definition]) => `${name}: ${print(definition)}`);
  const calls = cues.map((cue) => {
    if ('run' in cue) return `// at ${cue.at} s\n${cue.label}`;
    const options = cue.transition ? `, ${print({ transition: cue.transition })}` : '';
    return `// at ${cue.at} s\ncameras.activate('${cue.activate}'${options})`;
  });
  return [...definitions, ...calls].join('\n\n');
}
