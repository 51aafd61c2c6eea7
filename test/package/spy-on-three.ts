/**
 * Runs in the page before the game, which is left as written: three.js announces each renderer to its devtools hook.
 * The hero is whichever mesh moves. Once it has travelled far enough, `window.outcome` tells what the player saw.
 * `window.views` has the camera's place and angles in every frame.
 */
export function spyOnThree(metres) {
  const firstPlaces = new Map();
  const placeOf = (object) => object.getWorldPosition(object.position.clone());
  const frames = [];
  const views = (window.views = []);
  let start;

  function findHero(scene) {
    const meshes = scene.getObjectsByProperty('isMesh', true);
    for (const mesh of meshes) if (!firstPlaces.has(mesh)) firstPlaces.set(mesh, placeOf(mesh));
    return meshes.find((mesh) => !placeOf(mesh).equals(firstPlaces.get(mesh)));
  }

  function pixelAt(gl, { x, y }) {
    const pixel = new Uint8Array(4);
    const [left, bottom] = [((x + 1) * gl.drawingBufferWidth) / 2, ((y + 1) * gl.drawingBufferHeight) / 2];
    gl.readPixels(left, bottom, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return [...pixel];
  }

  function observe(renderer, draw, scene, camera) {
    const hero = findHero(scene);
    // A camera still at the origin has had no pose yet.
    if (!hero || placeOf(camera).length() === 0) return;
    const { x, y, z } = camera.getWorldDirection(placeOf(camera));
    const [yaw, pitch] = [Math.atan2(-x, -z), Math.asin(y)].map((radians) => (radians * 180) / Math.PI);
    const head = camera.worldToLocal(placeOf(hero).setY(1.5));
    views.push({ ...placeOf(camera), yaw, pitch, offAxis: Math.hypot(head.x, head.y), ahead: -head.z });
    if (window.outcome) return;

    start ??= placeOf(hero);
    const onScreen = placeOf(hero).project(camera);
    frames.push(onScreen.toArray());
    if (placeOf(hero).distanceTo(start) < metres) return;

    const withHero = pixelAt(renderer.getContext(), onScreen);
    hero.visible = false;
    draw(scene, camera);
    hero.visible = true;
    window.outcome = {
      frames,
      withHero,
      withoutHero: pixelAt(renderer.getContext(), onScreen),
      views,
      canvasInPage: renderer.domElement.isConnected,
    };
  }

  window.__THREE_DEVTOOLS__ = new EventTarget();
  window.__THREE_DEVTOOLS__.addEventListener('observe', ({ detail: renderer }) => {
    if (!renderer.isWebGLRenderer) return;
    const draw = renderer.render.bind(renderer);
    renderer.render = (scene, camera) => {
      draw(scene, camera);
      observe(renderer, draw, scene, camera);
    };
  });
}
