import { expect } from 'vitest';

/** One call of `renderer.render`, as `game-stepper.ts` notes it. */
interface Picture {
  /** The camera's world and projection matrices. */
  matrices: number[];
  cut: boolean;
  framesBehind: number;
  stale: number;
}

/** Every picture has its own frame's pose and scene, and is the inline twin's bit for bit. */
export function expectTruePictures(film: Picture[], twin: Picture[]) {
  expect(film).toHaveLength(twin.length);
  for (const [i, picture] of film.entries()) {
    expect(picture, `picture ${i}`).toEqual({ ...twin[i], framesBehind: 0, stale: 0 });
    expect(twin[i], `the twin's picture ${i}`).toMatchObject({ framesBehind: 0, stale: 0 });
  }
  const places = new Set(film.map(({ matrices }) => matrices.join()));
  expect(places.size, 'different pictures').toBeGreaterThan(50);
}
