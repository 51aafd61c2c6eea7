import { describe, expect, it } from 'vitest';
import { EXTRA_AT, EXTRA_FIELDS, POSE_AT, POSE_FIELDS } from '../../shared/pose-fields.js';
import { Extras } from '../../src/worker/core/pose/extras.js';
import { Pose } from '../../src/worker/core/pose/pose.js';

/** Gives a field a value other than its first, and returns the words that stand for it in a record. */
function change(store, name, field): number[] {
  if (field.type === 'vector') return store[name].set(1, 2, 3).toArray();
  if (field.type === 'rotation') return store[name].set(0.5, -0.5, 0.5, -0.5).toArray();
  if (field.type === 'list') return [...store[name].fill(7)];
  store[name] = field.type === 'choice' ? field.options[1] : field.type === 'boolean' ? true : 7;
  return [field.type === 'choice' || field.type === 'boolean' ? 1 : 7];
}

describe.each<any>([
  { title: 'a pose', Store: Pose, table: POSE_FIELDS, layout: POSE_AT },
  { title: 'the extras', Store: Extras, table: EXTRA_FIELDS, layout: EXTRA_AT },
])('$title', ({ Store, table, layout }) => {
  const recordOf = (store) => {
    const words = new Float64Array(layout.size);
    store.write(words, 0);
    return words;
  };

  it.each(Object.entries<any>(table))('copies %s, and writes it at its own place in the record', (name, field) => {
    const [changed, copy] = [new Store(), new Store()];
    const expected = recordOf(changed);
    expected.set(change(changed, name, field), layout[name]);
    copy.copyFields(changed);
    expect(recordOf(copy)).toEqual(expected);
  });

  it('is not finite with a NaN in any number', () => {
    for (const [name] of Object.entries<any>(table).filter(([, { type }]) => type === 'number')) {
      expect(Object.assign(new Store(), { [name]: NaN }).hasFiniteFields(), name).toBe(false);
    }
  });
});
