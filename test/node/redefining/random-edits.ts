// A seeded game whose definitions are edited at random while it makes calls of its own.
import { seeded } from '../../support/scene.js';
import { at, box, editOf, renameCamera } from './stage.js';

/** Returns what makes one frame's calls and edits. `options.restores` has it also save and restore. */
export function randomEdits({ cameras, spawn }, seed, { restores = false } = {}) {
  const random = seeded(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const number = (from, to) => from + random() * (to - from);
  const blend = () => pick(['cut', { type: 'smooth', duration: 0.2 }, { type: 'inertialized', duration: 0.3 }]);
  const nameIn = ({ cameras: all }) => pick(Object.keys(all));
  const { object, target: hero } = spawn();
  const edit = editOf(cameras);
  const shuffle = (list) => list.splice(Math.floor(random() * list.length), 0, list.pop());
  let [zones, intro, patch, snapshot] = [];

  const edits = [
    (draft) => (draft.cameras.chase.nodes[0].halfLife = number(0, 1)),
    (draft) => (draft.cameras.chase.params.fov.default = number(30, 70)),
    (draft) => (draft.cameras.chase.params = { [`p${seed++}`]: { type: 'number' }, ...draft.cameras.chase.params }),
    (draft) => (draft.cameras.extra = at(number(0, 9))),
    (draft) => delete draft.cameras.extra,
    (draft) => renameCamera(draft, ...((draft.cameras.left ? ['left', 'port'] : ['port', 'left']) as [string, string])),
    (draft) => (draft.lens = pick([undefined, { fov: number(30, 70), far: 99 }])),
    (draft) => (draft.blends = [{ from: 'chase', to: nameIn(draft), transition: blend() }]),
    (draft) => (draft.clocks = { cutscene: pick(['real', 'game']) }),
    (draft) => (draft.contexts = ['gameplay', ...pick([[], ['map']]), 'cutscene']),
    (draft) => (draft.patches = {}),
    (draft) => (draft.patches = draft.patches.lift ? { raise: draft.patches.lift } : { lift: draft.patches.raise }),
    ({ cameras: { chase } }) => {
      const [from, to] = chase.params.hero ? ['hero', 'who'] : ['who', 'hero'];
      Object.assign(chase, JSON.parse(JSON.stringify(chase).replaceAll(`"${from}"`, `"${to}"`)));
    },
    (draft) => {
      const params = { ...pick([{}, { spare: { type: 'number' } }]), by: { type: 'vec3', default: number(0, 2) } };
      const nodes = [{ node: 'offset', position: { param: 'by' } }, { node: 'noise' }];
      draft.patches = { lift: { params, nodes, fadeIn: number(0, 1), duration: pick([undefined, 0.5]) } };
    },
    (draft) =>
      draft.selections.zones.rules.push({
        camera: nameIn(draft),
        volume: box(number(-9, 0), number(0, 9)),
        transition: blend(),
      }),
    ({ selections }) => selections.zones.rules.shift(),
    ({ selections }) => shuffle(selections.zones.rules),
    ({ selections }) => (selections.zones.params = { fov: number(30, 70) }),
    (draft) =>
      draft.sequences.intro.shots.push({ camera: nameIn(draft), duration: number(0.05, 0.4), transition: blend() }),
    ({ sequences }) => sequences.intro.shots.shift(),
    ({ sequences }) => shuffle(sequences.intro.shots),
    ({ sequences }) => (pick(sequences.intro.shots).duration = number(0.05, 0.4)),
  ];
  const calls = [
    () => (zones = cameras.select('zones', { subject: hero, params: { hero, at: [1, 2, 3] } })),
    () => (intro = cameras.playSequence('intro', { params: { hero } })),
    () => (patch = cameras.addPatch('lift', { params: pick([{}, { by: 3 }]) })),
    () => cameras.activate(nameIn(cameras.definitions), { context: 'map', lifetime: 0.2 }),
    () => zones?.set('fov', number(30, 70)),
    () => zones?.setPriority(0, number(-1, 1)),
    () => intro?.[pick(['pause', 'play', 'play', 'skip'])](),
    () => patch?.set('by', number(0, 2)),
    () => cameras.define('extra', at(number(0, 9)), { live: random() < 0.5 }),
    async () => restores && (snapshot = await cameras.snapshot()),
    () => snapshot && cameras.restore(snapshot),
  ];
  calls[0]();

  let frame = 0;
  /** Resolves to what was refused. */
  return async () => {
    const refused = [];
    object.position.x = 8 * Math.sin(frame++ / 9);
    cameras.look(1, 0);
    while (random() < 0.6) {
      try {
        await (random() < 0.55 ? edit(pick(edits)) : pick(calls)());
      } catch (error) {
        if (error instanceof TypeError || /Cannot read|is not a function/.test(error.message)) throw error;
        refused.push(error.message);
      }
    }
    return refused;
  };
}
