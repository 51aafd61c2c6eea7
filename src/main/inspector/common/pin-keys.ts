// Reads the keys by which the editor knows a place in a camera or a patch. A step's is such as
// `nodes[1].children[0].nodes[2]`, an input's adds `.offset` to that, and a parameter's is such as `params.fov`.

/** The lists and indices that lead to a step, from the outermost. */
export function stepsIn(key: string): { list: string; index: number }[] {
  return Array.from(key.matchAll(/(\w+)\[(\d+)]/g), ([, list, index]) => ({ list, index: Number(index) }));
}

/** Finds a step in a definition. The empty key gives the definition itself. */
export function stepAt(definition: unknown, key: string): Record<string, unknown> | undefined {
  let step = definition as Record<string, unknown> | undefined;
  for (const { list, index } of stepsIn(key)) step = (step?.[list] as (typeof step)[])?.[index];
  return step;
}

/** The key of the list that holds a step, and the step's index in it. */
export function placeOf(key: string): { list: string; index: number } {
  const [, list, index] = /^(.*)\[(\d+)]$/.exec(key)!;
  return { list, index: Number(index) };
}

/** Splits a `GraphPin.key` into the key of its node and its own name. For a parameter, `param` is that one's name. */
export function splitKey(key: string): { steps: string; name: string; param?: string } {
  // The last name is the user's own for a parameter or a channel, and may hold any character.
  const [, steps, name] = /^((?:(?:nodes|onStart|children)\[\d+\]\.)*)(.*)$/s.exec(key)!;
  return { steps, name, param: !steps && name.startsWith('params.') ? name.slice('params.'.length) : undefined };
}
