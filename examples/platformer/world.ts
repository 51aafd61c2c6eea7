import type { Scene, Vector3 } from 'three';
import { addBackdrop } from './backdrop.js';
import { Figure, FRAMES, paintCoin, paintFlag, paintPlayer } from './figures.js';
import { COINS, FLAG, HEIGHT, PIXELS, WIDTH } from './level.js';
import type { Player } from './player.js';
import { Sprite } from './sprite.js';
import { paintLevel } from './tiles.js';

export class PlayerFigure extends Figure {
  #remainder = 0;

  /** @param remainder The pixels that were rounded off the camera's x. */
  follow({ position, velocity, facing, grounded, floatsTo }: Player, remainder: number, time: number): void {
    // A runner who is rounded apart from the camera jitters on screen. One who stands must stay put on the ground.
    if (velocity.x !== 0) this.#remainder = remainder;
    this.scale.x = facing;
    this.place(position.x - this.#remainder / PIXELS, position.y);
    if (floatsTo) this.show(FRAMES.float);
    else if (!grounded) this.show(FRAMES.jump);
    else this.show(velocity.x === 0 ? FRAMES.stand : FRAMES.run + (Math.floor(time * 10) % 2));
  }
}

export interface World {
  readonly moveBackdrop: (camera: Vector3) => void;
  readonly level: Sprite;
  readonly flag: Figure;
  readonly coins: readonly Figure[];
  readonly first: PlayerFigure;
  readonly second: PlayerFigure;
}

/** Everything that is drawn, from back to front. */
export function createWorld(scene: Scene): World {
  const moveBackdrop = addBackdrop(scene);
  const level = new Sprite(paintLevel(), [0, 0, WIDTH, HEIGHT]);
  const flag = new Figure(paintFlag());
  flag.place(...FLAG);
  const coinPicture = paintCoin();
  const coins = COINS.map((place) => {
    const coin = new Figure(coinPicture);
    coin.place(...place);
    return coin;
  });
  const second = new PlayerFigure(paintPlayer('#3fa7f5', '#2a6fc4'));
  const first = new PlayerFigure(paintPlayer('#f5603f', '#c23a35'));
  scene.add(level, flag, ...coins, second, first);
  return { moveBackdrop, level, flag, coins, first, second };
}
