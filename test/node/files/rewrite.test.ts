import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readJson } from '../../../src/main/files/read-json.js';
import { rewriteJson } from '../../../src/main/files/rewrite.js';

const read = (text): any => readJson({ name: 'a', text: text.replace(/^\uFEFF/, '') });

function edited(text, change) {
  const data = read(text);
  change(data);
  return rewriteJson(text, data, 'a');
}

const FILE = `// The level's cameras.
{
  "cameras": {
    // Behind the hero.
    "chase": {
      "nodes": [
        // Body

        // Keeps up.
        { "node": "follow", "halfLife": 1.0e-1 }, // Slowly.
        { "node": "lookInput" },
        /* The arm. */ { "node": "boom", "offset": [0.50, /* up */ 0, 5] } // Last.
      ]
    },

    "cafe\u0301": { "nodes": [] }
  }
}
`;
const [FOLLOW, LOOK, BOOM] = [/ +\/\/ Keeps.*\n.*\n/, /.*lookInput.*\n/, /.*The arm.*\n/].map(
  (line) => line.exec(FILE)![0],
);
const LAST = BOOM.replace('} //', '}, //');

const CASES: [string, (cameras: any) => unknown, string][] = [
  ['a number', ({ chase }) => (chase.nodes[2].offset[2] = 7), FILE.replace('0, 5]', '0, 7]')],
  ['a new input', ({ chase }) => (chase.nodes[1].id = 'look'), FILE.replace('Input" }', 'Input", "id": "look" }')],
  ['a removed input', ({ chase }) => delete chase.nodes[0].halfLife, FILE.replace(', "halfLife": 1.0e-1', '')],
  [
    'a new last node',
    ({ chase }) => chase.nodes.push({ node: 'lens' }),
    FILE.replace(BOOM, `${LAST}        { "node": "lens" }\n`),
  ],
  ['a removed first node', ({ chase }) => chase.nodes.shift(), FILE.replace(FOLLOW, '')],
  ['a removed last node', ({ chase }) => chase.nodes.pop(), FILE.replace(LOOK + BOOM, LOOK.replace('},', '}'))],
  [
    'a move',
    ({ chase }) => chase.nodes.push(...chase.nodes.splice(1, 1)),
    FILE.replace(LOOK + BOOM, LAST + LOOK.replace('},', '}')),
  ],
  [
    'a camera that is renamed and changed',
    (cameras) => {
      cameras.run = cameras.chase;
      delete cameras.chase;
      cameras.run.nodes[2].offset[2] = 7;
    },
    FILE.replace('"chase"', '"run"').replace('0, 5]', '0, 7]'),
  ],
  [
    'a first node',
    (cameras) => cameras['café'].nodes.push({ node: 'lens' }),
    FILE.replace('[] }', '[\n      { "node": "lens" }\n    ] }'),
  ],
  [
    'a new camera',
    (cameras) => (cameras.top = { nodes: [{ node: 'lens' }] }),
    FILE.replace('[] }', '[] },\n\n    "top": {\n      "nodes": [\n        { "node": "lens" }\n      ]\n    }'),
  ],
];

const STYLES: [string, (text: string) => string][] = [
  ['two spaces', (text) => text],
  ['tabs', (text) => text.replaceAll('  ', '\t')],
  ['Windows', (text) => `\uFEFF${text.replaceAll('  ', '    ').replaceAll('\n', '\r\n')}`],
];

it.each(CASES)('changes nothing else for %s', (_, change, wanted) => {
  for (const [, style] of STYLES) expect(edited(style(FILE), ({ cameras }) => change(cameras))).toBe(style(wanted));
});

it.each([
  ['[1, 2,]', [1, 2, 3], '[1, 2, 3,]'],
  ['[\n  1,\n]', [1, 2], '[\n  1,\n  2,\n]'],
  ['{"a":[1],"b":2}', { a: [1, 2], b: 2, c: { d: 1 } }, '{"a":[1,2],"b":2,"c":{"d":1}}'],
  ['[\n  // None yet.\n]', [1], '[\n  1\n  // None yet.\n]'],
  ['["a", // A\n "b"]', ['b', 'a'], '["b",\n "a" // A\n]'],
  ['[\n  "a"\n]', [], '[]'],
])('follows the layout of %j', (text, data, wanted) => {
  expect(rewriteJson(text, data, 'a')).toBe(wanted);
});

it('gives the wanted data, and leaves each comment with its node, in any layout', () => {
  const flag = fc.boolean();
  const layout = fc.record({
    above: flag,
    before: flag,
    inside: flag,
    after: flag,
    trail: flag,
    heading: flag,
    ownLine: flag,
  });
  const property = fc.property(
    fc.array(layout, { minLength: 6, maxLength: 6 }),
    fc.shuffledSubarray([0, 1, 2, 3, 4, 5, 6, 7]),
    fc.subarray([0, 1, 2, 3, 4, 5]),
    fc.constantFrom(...STYLES),
    flag,
    (layouts, order, changed, [, style], trailingComma) => {
      const nodeOf = (i) => ({ node: i < 6 ? 'boom' : 'lens', offset: [i, i, i], n: i });
      const items = layouts.map(({ above, before, inside, after, trail, heading, ownLine }, i) => {
        const starts = ownLine || above || heading || layouts[i - 1]?.trail;
        return [
          starts ? '\n  ' : ' ',
          heading && `// heading${i}, [\n\n  `,
          above && `// above${i} "\n  `,
          before && `/* before${i}, */ `,
          `{ "node": "boom", ${inside ? `/* inside${i} */ ` : ''}"offset": [${i}.0, ${i}, ${i}], "n": ${i} }`,
          after && ` /* after${i} */`,
          (i < 5 || trailingComma) && ',',
          trail && ` // trail${i} /*`,
        ];
      });
      const text = style(`{\n  "nodes": [${items.flat().filter(Boolean).join('')}\n]\n}`);
      expect(rewriteJson(text, read(text), 'a')).toBe(text);

      const data = { nodes: order.map((i) => ({ ...nodeOf(i), ...(changed.includes(i) && { mute: true }) })) };
      const result = rewriteJson(text, data, 'a');
      expect(read(result)).toEqual(data);
      const marksOf = (each) => each.match(/(above|before|inside|after|trail)\d|\d\.0/g) ?? [];
      expect(marksOf(result)).toEqual(
        order.flatMap((i) => marksOf(text).filter((mark) => mark.replace('.0', '').endsWith(i))),
      );
      expect(result.match(/heading\d/g)?.toSorted()).toEqual(text.match(/heading\d/g)?.toSorted());
      // A comment above a node has its line to itself, and one after it is on the node's line.
      expect(result).not.toMatch(/\S[ \t]*\/\/ (above|heading)/);
      for (const [line, i] of result.matchAll(/.*trail(\d)/g)) expect(line).toContain(`"n": ${i}`);
      expect(result.replaceAll(style('\n').replace('\uFEFF', ''), '')).not.toMatch(/[\r\n]/);
    },
  );
  fc.assert(property, { seed: 16, numRuns: 500 });
});

it('turns any JSON into any other', () => {
  const json = fc.jsonValue({ maxDepth: 3 }).map((value) => read(JSON.stringify({ value })));
  const property = fc.property(json, json, fc.constantFrom(0, 2), (before, after, indent) => {
    expect(JSON.parse(rewriteJson(JSON.stringify(before, null, indent), after, 'a'))).toEqual(after);
  });
  fc.assert(property, { seed: 16, numRuns: 500 });
});
