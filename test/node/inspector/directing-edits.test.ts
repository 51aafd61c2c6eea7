import { describe, expect, test } from 'vitest';
import * as D from '../../../src/main/inspector/document/directing-edits.js';
import * as K from '../../../src/main/inspector/document/key-edits.js';
import * as L from '../../../src/main/inspector/document/selection-edits.js';
import * as S from '../../../src/main/inspector/document/sequence-edits.js';
import { createScene, seeded } from '../../support/scene.js';

const linear = (duration) => ({ type: 'linear', duration });
const FOV = { name: 'fov', type: 'number', min: 1, max: 179, required: false } as const;
const PARAMS = {
  wide: [FOV, { name: 'at', type: 'point' }],
  long: [{ ...FOV, max: 30 }],
  bare: [],
};
const paramsOf = (camera) => PARAMS[camera];
const sequenceOf = (...shots): any => ({
  context: 'cutscene',
  shots: shots.map((shot) => ({ camera: 'wide', duration: 2, ...shot })),
});

describe('names', () => {
  test('a new sequence takes the last context, or adds one', () => {
    const [bare, full]: any[] = [{}, { contexts: ['play', 'menu', 'film'] }];
    expect([S.addSequence(bare, 'wide'), S.addSequence(bare, 'wide')]).toEqual(['sequence', 'sequence2']);
    expect([bare.contexts, bare.sequences.sequence2.context]).toEqual([['gameplay', 'cutscene'], 'cutscene']);
    S.addSequence(full, 'wide');
    expect(full.sequences.sequence.context).toBe('film');
  });

  test('any name can be given, copied and deleted, and keeps its place', () => {
    const draft: any = { sequences: { a: sequenceOf({}), b: sequenceOf({}) } };
    D.renameNamed(draft, 'sequences', 'a', '__proto__');
    expect(() => D.renameNamed(draft, 'sequences', 'b', '__proto__')).toThrow('already');
    expect(() => D.renameNamed(draft, 'sequences', 'b', '')).toThrow('needs a name');
    expect(() => D.copyNamed(draft, 'sequences', 'constructor')).toThrow('There is no sequence "constructor"');
    D.copyNamed(draft, 'sequences', '__proto__');
    expect(Object.keys(draft.sequences)).toEqual(['__proto__', 'b', '__proto__2']);
    for (const name of Object.keys(draft.sequences)) D.deleteNamed(draft, 'sequences', name);
    expect(draft).toEqual({});
  });
});

describe('shots', () => {
  test('trimming a start moves nothing else in time', () => {
    const sequence = sequenceOf(
      {},
      {
        keys: {
          fov: [
            [0, 40],
            [2, 80],
          ],
        },
      },
      {},
    );
    S.trimStart(sequence, 1, 0.5, paramsOf);
    expect(S.startsOf(sequence)).toEqual([0, 2.5, 4, 6]);
    expect(sequence.shots[1].keys.fov).toEqual([
      [0, 50],
      [1.5, 80],
    ]);
    S.trimStart(sequence, 1, -99, paramsOf);
    expect(S.startsOf(sequence)).toEqual([0, 0.05, 4, 6]);
    expect(sequence.shots[1].keys.fov).toEqual([
      [2.45, 50],
      [3.95, 80],
    ]);
  });

  test('trimming an end, or the first start, moves the rest along, and leaves a shot some length', () => {
    const sequence = sequenceOf({}, {}, {});
    S.trimStart(sequence, 0, 0.5, paramsOf);
    S.trimEnd(sequence, 1, -3);
    expect(sequence.shots.map(({ duration }) => duration)).toEqual([1.5, 0.05, 2]);
  });

  test('the overlap comes from the shot, the pair, the exit or the enter, in that order', () => {
    const wrapped = { type: 'avoidObstacles', transition: linear(4) };
    const all: any = {
      cameras: { wide: { exit: linear(3) }, long: { enter: wrapped } },
      blends: [{ from: 'wide', to: 'long', transition: linear(2) }],
    };
    const sequence = sequenceOf({}, { camera: 'long', transition: { type: 'smooth' } });
    const removals = [
      () => delete sequence.shots[1].transition,
      () => delete all.blends,
      () => delete all.cameras.wide.exit,
      () => delete all.cameras.long.enter,
      () => {},
    ];
    const seen = removals.map((remove) => {
      const { from, seconds } = S.transitionInto(all, sequence, 1);
      remove();
      return [from, seconds];
    });
    expect(seen).toEqual([
      ['own', 0.5],
      ['pair', 2],
      ['exit', 3],
      ['enter', 4],
      ['default', 0],
    ]);
  });

  test('an overlap keeps the kind of transition in use, and none is a cut', () => {
    const all: any = { cameras: { wide: {}, long: { enter: linear(1) } } };
    const sequence = sequenceOf({}, {}, { camera: 'long' });
    const set = (seconds) => [1, 2].map((i) => (S.setOverlap(all, sequence, i, seconds), sequence.shots[i].transition));
    expect(set(1)).toEqual([{ type: 'smooth', duration: 1 }, undefined]);
    expect(set(0.25)).toEqual([{ type: 'smooth', duration: 0.25 }, linear(0.25)]);
    expect(set(-1)).toEqual([undefined, 'cut']);
  });

  test('another camera keeps what fits it, and the rest is named', () => {
    const sequence = sequenceOf({
      params: { fov: 20, at: [1, 2, 3] },
      keys: {
        fov: [
          [0, 20],
          [1, 60],
        ],
      },
    });
    expect(D.changeCamera(sequence, 0, 'long', paramsOf)).toEqual(['at', 'fov']);
    expect(sequence.shots).toEqual([{ camera: 'long', duration: 2, params: { fov: 20 } }]);
  });

  test('a shared value goes to the shots that can take it, or goes with the last that has it', () => {
    const sequence = { ...sequenceOf({}), params: { fov: 60, at: [1, 2, 3] } };
    S.addShot(sequence, 'long', paramsOf);
    expect([sequence.params, sequence.shots[0].params]).toEqual([{ at: [1, 2, 3] }, { fov: 60 }]);
    D.moveEntry(sequence, 0, 1);
    expect(D.removeEntry(sequence, 1, paramsOf)).toEqual(['at']);
    expect(sequence).toEqual(sequenceOf({ camera: 'long', duration: 3 }));
    expect(() => D.removeEntry(sequence, 0, paramsOf)).toThrow('A sequence needs a shot');
  });
});

describe('keys', () => {
  test('a new key lies on the curve, and a rotation goes the short way', () => {
    const shot: any = {
      keys: {
        fov: [
          [1, 40],
          [3, 72, 'smooth'],
        ],
        turn: [
          [0, [170, 0, 0]],
          [1, [-170, 10, 0]],
        ],
      },
    };
    expect([1.5, 1.5, 9].map((time) => K.addKey(shot, FOV, time, 0))).toEqual([1, 1, 3]);
    // Smoothstep at a quarter is 5/32.
    expect(shot.keys.fov).toEqual([
      [1, 40],
      [1.5, 45, 'smooth'],
      [3, 72, 'smooth'],
      [9, 72],
    ]);
    expect(K.valueAt(shot.keys.turn, { ...FOV, type: 'rotation' }, 0.25)).toEqual([175, 2.5, 0]);
  });

  test('a key passes others but never lands on one, and the last takes its lane along', () => {
    const shot: any = {
      keys: {
        fov: [
          [0, 1],
          [1, 2],
        ],
      },
    };
    expect([K.moveKey(shot, 'fov', 0, 1), K.moveKey(shot, 'fov', 0, 2), K.moveKey(shot, 'fov', 0, -1)]).toEqual([
      0, 1, 0,
    ]);
    K.setKeyWay(shot, 'fov', 1, 'hold');
    K.setKeyValue(shot, 'fov', 1, 5);
    expect(shot.keys.fov).toEqual([
      [0, 2],
      [2, 5, 'hold'],
    ]);
    K.removeKey(shot, 'fov', 1);
    K.removeKey(shot, 'fov', 0);
    expect(shot).toEqual({});
  });
});

test('a rule gets a volume around a place, which keeps its centre when its shape changes', () => {
  const draft: any = {};
  const name = L.addSelection(draft, 'wide');
  const selection = draft.selections[name];
  const [rule] = selection.rules;
  L.setVolumeKind(selection, 0, 'box', [10, 0, -1]);
  expect(rule.volume).toEqual({ min: [7, -3, -4], max: [13, 3, 2] });
  L.setVolumeKind(selection, 0, 'sphere', [0, 0, 0]);
  L.setStates(selection, 0, ' swim, ,dive,swim');
  expect(rule).toEqual({ camera: 'wide', when: ['swim', 'dive'], volume: { center: [10, 0, -1], radius: 3 } });
  L.setVolumeKind(selection, 0, 'none', []);
  L.setStates(selection, 0, ' ');
  expect(rule).toEqual({ camera: 'wide' });
});

test('the service takes whatever a run of random edits makes', async () => {
  const lens = { node: 'lens', fov: { param: 'fov' } };
  const { cameras } = await createScene({
    cameras: { bare: { nodes: [] }, wide: { params: { fov: { type: 'number', default: 50 } }, nodes: [lens] } },
  });
  const known = (camera) => cameras.core.types.find(camera).params;
  const random = seeded(16);
  const below = (count) => Math.floor(random() * count);
  const draft = structuredClone(cameras.definitions);
  const name = S.addSequence(draft, 'wide');
  const sequence = Object.assign(draft.sequences[name], { params: { fov: 30 } });
  for (let turn = 0; turn < 200; turn++) {
    const i = below(sequence.shots.length);
    const [shot, seconds, camera] = [sequence.shots[i], below(9) / 2 - 1, random() < 0.8 ? 'wide' : 'bare'];
    const keys = K.keysOf(shot, 'fov');
    [
      () => S.addShot(sequence, camera, known),
      () => sequence.shots.length > 1 && D.removeEntry(sequence, i, known),
      () => D.moveEntry(sequence, i, below(4)),
      () => D.changeCamera(sequence, i, camera, known),
      () => S.trimStart(sequence, i, seconds, known),
      () => S.trimEnd(sequence, i, seconds),
      () => S.setOverlap(draft, sequence, i, seconds),
      () => shot.camera === 'wide' && K.addKey(shot, FOV, seconds, 50),
      () => keys.length > 0 && K.moveKey(shot, 'fov', below(keys.length), seconds),
    ][below(9)]();
    await cameras.redefine(structuredClone(draft));
  }
  expect(cameras.playSequence(name).duration).toBeCloseTo(S.durationOf(sequence), 9);
});

test('a saved sequence is lined up with its edited version, shot by shot and key by key', () => {
  const shot = (camera, duration, ...fov) => ({ camera, duration, ...(fov.length > 0 && { keys: { fov } }) });
  const saved = { loop: true, shots: [shot('a', 1), shot('b', 2, [1, 40], [2, 50])] };
  const now = { loop: false, shots: [shot('b', 2, [0, 10], [1, 40], [2, 70]), shot('c', 4), shot('a', 9)] };
  expect(D.lineUp(saved, now)).toEqual({
    loop: true,
    shots: [shot('b', 2, [0, 10], [1, 40], [2, 50]), shot('c', 4), shot('a', 1)],
  });
});
