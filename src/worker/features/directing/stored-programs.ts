import { checkList, checkRecord, fail, mismatch } from '../../../../shared/errors.js';
import { readItem } from '../../../../shared/exact-json.js';
import { checkEntries, type SpecReader } from '../../../../shared/programs.js';
import { checkTransition, definitionOf, type TransitionSpec } from '../../../../shared/transition-spec.js';
import { targetsIn, type Value } from '../../../../shared/values.js';
import type { Library } from '../../core/compile/library.js';
import type { Program } from './program.js';
import type { Programs } from './programs.js';
import type { Camera } from '../../core/tree/camera.js';
import type { LoadedStack } from '../../core/state/load.js';
import { loadFields, saveFields, type MapTarget, type Stored } from '../../core/state/stored-fields.js';
import { targetIdsOf } from '../../core/state/stored-slots.js';

export function saveProgram(program: Program, cameras: readonly Camera[], used: Set<number>, library: Library): Stored {
  return {
    kind: program.kind === 'select' ? 'selection' : 'sequence',
    cameras: program.templates.map((template) => cameras.indexOf(template)),
    spec: specOf(program, used, library),
    ...saveFields(program, program.fields),
  };
}

/** Also tells the call of each program's first camera how to start the program again. */
export function loadPrograms(
  stored: unknown,
  path: string,
  stack: LoadedStack,
  programs: Programs,
  map: MapTarget,
  library: Library,
): Program[] {
  const free = new Set(stack.templates);
  const contexts = new Set<string>();
  return checkList(stored ?? [], path).map((each, i) => {
    const at = `${path}[${i}]`;
    const saved = checkRecord(each, at);
    if (saved.kind !== 'selection' && saved.kind !== 'sequence')
      mismatch(`${at}.kind`, '"selection" or "sequence"', saved.kind);
    const templates = checkEntries(saved.cameras, `${at}.cameras`).map((k) =>
      readItem(stack.cameras, k, `${at}.cameras`),
    );
    if (!templates.every((template) => free.delete(template))) fail(`${at}.cameras`, 'one of these is not its own');

    const call = saved.kind === 'selection' ? 'select' : 'playSequence';
    const program = programs.create(call, saved.spec, templates, targetIdsOf(map), `${at}.spec`);
    loadFields(program, program.fields, saved, at, map);
    const { context, current } = program;
    const running = stack.directors.find((director) => director.context === context)?.running;
    if (current !== -1 && (!running || running.template !== templates[current]))
      fail(`${at}.current`, 'this is not the running camera');
    if (contexts.size === contexts.add(context).size) fail(at, 'its context has another');

    const record = new Float64Array(2);
    program.write(record, 0);
    const calls = templates.map((template) => stack.calls[stack.cameras.indexOf(template)]);
    const cameras = calls.map((own) => ({ ...own }));
    calls[0].program = { call, spec: specOf(program, new Set(), library), cameras, record: [...record] };
    return program;
  });
}

/** Adds the targets that it names to `used`. */
function specOf(program: Program, used: Set<number>, { manifest }: Library): unknown {
  const reader: SpecReader<unknown> = {
    value(shape, value) {
      for (const id of targetsIn(shape, value as Value)) used.add(id);
      return value as Value;
    },
    transition(spec) {
      const definition = definitionOf(spec as TransitionSpec);
      checkTransition(definition, manifest.transitions, '', (id) => (used.add(id as number), id as number));
      return definition;
    },
  };
  return JSON.parse(JSON.stringify(program.describe(reader)));
}
