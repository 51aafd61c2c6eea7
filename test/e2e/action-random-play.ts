// Plays the action game badly, from a seed, and says in each frame whether the hero can be seen.
import { createRandom } from '../../examples/kit/random.js';
import type { Game } from './game-driver.js';

export type Sight = 'seen' | 'off screen' | 'behind a wall' | 'behind an enemy' | 'faded out';

/** Runs in the page. The hero is seen if the head or the chest is. What is less than half opaque counts as not there. */
function judge({ camera, cameras, game: { hero, level, battle, cutscene } }, [yaw, pitch]): Sight | undefined {
  cameras.look(yaw, pitch);
  if (cutscene) return undefined;
  const isSolid = (object) => {
    let solid = false;
    object.traverseVisible(({ material }) => (solid ||= material?.visible && material.opacity >= 0.5));
    return solid;
  };
  if (!isSolid(hero.object)) return 'faded out';
  const eye = camera.position;
  const sights = [1.5, 1.1].map((height): Sight => {
    const point = hero.position.clone().setY(height);
    if (
      point
        .clone()
        .project(camera)
        .toArray()
        .some((part) => Math.abs(part) > 1)
    )
      return 'off screen';
    if (!level.isClear(eye, point)) return 'behind a wall';
    const way = point.clone().sub(eye);
    const hides = ({ object, position, bounds }) => {
      const share = Math.min(Math.max(position.clone().sub(eye).dot(way) / way.lengthSq(), 0), 1);
      return bounds.containsPoint(eye.clone().addScaledVector(way, share)) && isSolid(object);
    };
    return battle.sentinels.some(hides) ? 'behind an enemy' : 'seen';
  });
  return sights.includes('seen') ? 'seen' : sights[0];
}

/** Runs in the page. Holds exactly these keys and mouse buttons. */
function hold({ stage }, codes: string[]) {
  dispatchEvent(new Event('blur'));
  for (const code of codes) {
    if (code === 'Mouse2') stage.canvas.dispatchEvent(new MouseEvent('mousedown', { button: 2 }));
    else dispatchEvent(new KeyboardEvent('keydown', { code }));
  }
}

/** Runs into walls, swings the view, aims, locks on and fires, at 60 frames a second. Cut-scenes are not counted. */
export async function playAtRandom(game: Game, seed: number, seconds: number): Promise<Partial<Record<Sight, number>>> {
  const random = createRandom(seed * 7919);
  const maybe = (chance: number, code: string) => (random(0, 1) < chance ? [code] : []);
  const oneOf = (...codes: string[]) => codes.slice(Math.floor(random(0, codes.length + 1))).slice(0, 1);
  const counts: Partial<Record<Sight, number>> = {};
  for (let frame = 0; frame < 60 * seconds;) {
    const keys = [oneOf('KeyW', 'KeyS', 'KeyS'), oneOf('KeyA', 'KeyD'), maybe(0.4, 'ShiftLeft'), maybe(0.2, 'Mouse2')];
    keys.push(maybe(0.2, 'KeyQ'), maybe(0.15, 'KeyE'), maybe(0.15, 'KeyX'), maybe(0.1, 'KeyF'), ['Space']);
    const turn = random(0, 1) < 0.5 ? [random(-3, 3), random(-0.6, 0.6)] : [0, 0];
    const frames = Math.round(random(20, 150));
    await game.read(hold, keys.flat());
    for (const sight of await game.step(frames, judge, turn)) if (sight) counts[sight] = (counts[sight] ?? 0) + 1;
    frame += frames;
  }
  return counts;
}
