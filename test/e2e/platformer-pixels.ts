/**
 * Runs in the page. Draws the frame, and cuts it into the squares of `zoom` pixels that the art's pixels should fill.
 * Counts those that are `uneven` in colour, and of those `compared` with the level's picture, the `wrong` ones.
 */
export function inspectPixels({ stage, camera, world, rooms }, zoom: number) {
  stage.drawNow(stage.scene, camera);
  const gl: WebGL2RenderingContext = stage.renderer.getContext();
  const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
  const drawn = new Uint32Array(width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(drawn.buffer));
  const { picture } = world.level;
  world.art ??= new Uint32Array(picture.getContext('2d').getImageData(0, 0, picture.width, picture.height).data.buffer);
  const { art } = world;
  const { width: artWidth, height: artHeight } = picture;

  // The screen's corner, in its own pixels from the level's.
  const left = Math.round((camera.position.x + camera.left) * 16 * zoom);
  const bottom = Math.round((camera.position.y + camera.bottom) * 16 * zoom);
  const figures = [world.first, world.flag, ...world.coins].map(({ position }) => [16 * position.x, 16 * position.y]);
  const counts = { room: rooms.current, left, bottom, uneven: 0, compared: 0, wrong: 0 };
  for (let v = Math.ceil(bottom / zoom); (v + 1) * zoom <= bottom + height; v++) {
    const near = figures.filter(([, y]) => v > y - 9 && v < y + 40).map(([x]) => x);
    for (let u = Math.ceil(left / zoom); (u + 1) * zoom <= left + width; u++) {
      const corner = (v * zoom - bottom) * width + u * zoom - left;
      for (let i = 1; i < zoom * zoom; i++) {
        if (drawn[corner + Math.floor(i / zoom) * width + (i % zoom)] !== drawn[corner]) counts.uneven++;
      }
      const painted = art[(artHeight - 1 - v) * artWidth + u];
      if (painted >>> 24 !== 255 || near.some((x) => Math.abs(x - u) < 20)) continue;
      counts.compared++;
      if (painted !== drawn[corner]) counts.wrong++;
    }
  }
  return counts;
}
