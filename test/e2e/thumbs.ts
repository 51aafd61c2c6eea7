// Plays the touch controls of `examples/kit/touch.ts` with real touch events, as two thumbs would.
import type { Page } from 'playwright';

/** A phone that is held upright. */
export const PHONE = { width: 360, height: 700 };

export async function thumbsOn(page: Page) {
  const session = await page.context().newCDPSession(page);
  const down = new Map<number, { id: number; x: number; y: number }>();

  async function send(type: 'touchStart' | 'touchMove', id: number, x: number, y: number) {
    down.set(id, { id, x, y });
    await session.send('Input.dispatchTouchEvent', { type, touchPoints: [...down.values()] });
  }

  async function middleOf(selector: string) {
    const { x, y, width, height } = (await page.locator(`.touch-controls ${selector}`).boundingBox())!;
    return { x: x + width / 2, y: y + height / 2, radius: width / 2 };
  }

  async function lift(id: number) {
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [down.get(id)!] });
    down.delete(id);
  }

  async function press(label: string) {
    const { x, y } = await middleOf(`button:text-is("${label}")`);
    await send('touchStart', 1, x, y);
  }

  return {
    /** Puts the left thumb this many of the stick's radii from its middle. */
    async push(right: number, up: number) {
      const { x, y, radius } = await middleOf('.stick');
      if (!down.has(0)) await send('touchStart', 0, x, y);
      await send('touchMove', 0, x + right * radius, y - up * radius);
    },
    releaseStick: () => lift(0),
    press,
    releaseButton: () => lift(1),
    async tap(label: string) {
      await press(label);
      await lift(1);
    },
    /** Drags the right thumb across the picture, by CSS pixels. */
    async drag(right: number) {
      const { width, height } = page.viewportSize()!;
      await send('touchStart', 1, width / 2, height / 2);
      await send('touchMove', 1, width / 2 + right, height / 2);
      await lift(1);
    },
  };
}
