import { useFrame } from '@react-three/fiber';
import * as R from 'dollygrip/react';
import { useRef, useState } from 'react';
import { InstancedBufferAttribute, Matrix4, Vector3 } from 'three';
import { expect, test, vi } from 'vitest';
import { chase, createStage, until } from './stage.js';

const Shot = ({ name, ...options }) => (R.useCamera(name, options), null);

function Hero({ x = 0, id = 0, speed = 0, priority = 0, params = {} }) {
  const body = useRef<any>(null);
  R.useCamera('chase', { params: { hero: R.useTarget(body), ...params } });
  useFrame((_, dt) => void (body.current.position.x += speed * dt), priority);
  return <group key={id} name="hero" ref={body} position-x={x} />;
}

function hear(stage, ...types: string[]) {
  const heard: string[] = [];
  for (const type of types) stage.cameras.on(type, (event) => heard.push(event.code ?? `${type} ${event.camera}`));
  return heard;
}

async function realFrames(count: number) {
  for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
}

test('each picture is drawn once, from where a callback mounted later has just put the target', async () => {
  const stage = await createStage();
  const posed: number[] = [];
  const Label = () => (R.usePose(() => posed.push(stage.store.getState().camera.position.x)), null);
  await stage.provide(<Shot name="a" />);
  await stage.drawsFrom(1, 0, 0);
  await stage.provide([<Hero key="hero" />, <Label key="label" />]);
  await stage.drawsFrom(0, 0, 5);
  await stage.provide([<Hero key="hero" speed={40} />, <Label key="label" />]);
  stage.pictures.length = posed.length = 0;
  for (const dt of [0.01, 0.03, 0.02, 0.05]) await stage.frame(dt);
  const expected = [0.4, 1.6, 2.4, 4.4].map((x) => expect.closeTo(x, 6));
  expect(stage.pictures.map(({ x }) => x)).toEqual(expected);
  expect(posed).toEqual(expected);

  stage.store.getState().setSize(300, 500);
  for (let i = 0; i < 2; i++) await stage.frame();
  expect(stage.store.getState().camera).toMatchObject({ aspect: 0.6 });
});

test('a callback that renders for itself finds the camera in place, and Fiber draws nothing more', async () => {
  const stage = await createStage();
  const Composer = () => useFrame(({ gl, scene, camera }) => gl.render(scene, camera), 1);
  await stage.provide([<Composer key="composer" />, <Hero key="hero" />]);
  await stage.drawsFrom(0, 0, 5);
  await stage.provide([<Composer key="composer" />, <Hero key="hero" speed={30} />]);
  stage.pictures.length = 0;
  await stage.frame(0.1);
  expect(stage.pictures.map(({ x }) => x)).toEqual([expect.closeTo(3, 6)]);
});

test('callbacks between submitPriority and priority run after the submit and before the read', async () => {
  const stage = await createStage();
  const order: string[] = [];
  const Work = () => useFrame(() => order.push('work'));
  const show = (props) => stage.provide([<Hero key="hero" speed={30} priority={-2} />, <Work key="work" />], props);
  await show({ submitPriority: -1 });
  await until(async () => {
    await stage.frame(0);
    expect(stage.pictures.at(-1)!.z).toBe(5);
  });
  for (const name of ['submit', 'read']) {
    const call = stage.cameras[name].bind(stage.cameras);
    stage.cameras[name] = (...args) => (order.push(name), call(...args));
  }
  order.length = stage.pictures.length = 0;
  await stage.frame(0.1);
  await show({});
  await stage.frame(0.1);
  expect(order).toEqual(['submit', 'work', 'read', 'work', 'submit', 'read']);
  expect(stage.pictures.map(({ x }) => x)).toEqual([3, 6].map((x) => expect.closeTo(x, 6)));
});

test('the wait is that of read, unless maxWaitMs gives another', async () => {
  const stage = await createStage();
  await stage.provide(<Hero />);
  await stage.drawsFrom(0, 0, 5);
  const read = vi.spyOn(stage.cameras, 'read');
  for (const maxWaitMs of [undefined, 0]) {
    await stage.provide(<Hero />, { maxWaitMs });
    await stage.frame();
  }
  expect(read.mock.calls).toEqual([[undefined], [0]]);
});

test('on message, a game that draws first sees its hero and its camera together, with no warning', async () => {
  const stage = await createStage({ transport: 'message' });
  const drawn: number[][] = [];
  const Draw = () =>
    useFrame(({ scene, camera }) => drawn.push([scene.getObjectByName('hero')!.position.x, camera.position.x]), 1);
  await stage.provide([<Hero key="hero" speed={30} priority={2} />, <Draw key="draw" />]);
  await until(() => expect(stage.cameras).not.toBeNull());
  const heard = hear(stage, 'warning');
  await until(async () => {
    await stage.frame(0);
    expect(stage.store.getState().camera.position.z).toBe(5);
  });
  drawn.length = 0;
  for (let frame = 0; frame < 3; frame++) await stage.frame(0.1);
  expect(drawn).toEqual([0, 3, 6].map((x) => [expect.closeTo(x, 6), expect.closeTo(x, 6)]));
  expect(heard).toEqual([]);
});

test('parameters and a swapped object reach the running camera, with no new activation and no warning', async () => {
  const stage = await createStage();
  await stage.provide(<Hero />);
  await stage.drawsFrom(0, 0, 5);
  const heard = hear(stage, 'activated', 'warning');
  const back = new Vector3(0, 0, 2);
  for (const z of [2, 3]) {
    await stage.provide(<Hero params={{ back: back.setZ(z) }} />);
    await stage.drawsFrom(0, 0, z);
  }
  await stage.provide(<Hero id={1} x={9} />);
  await stage.drawsFrom(9, 0, 5);
  expect(heard).toEqual([]);
});

test('a ref that a child fills later starts the camera then', async () => {
  const stage = await createStage();
  let arrive;
  function Late({ body }) {
    const [here, setHere] = useState(false);
    arrive = () => setHere(true);
    return here ? <group ref={body} position-y={6} /> : null;
  }
  function Owner() {
    const body = useRef<any>(null);
    R.useCamera('chase', { params: { hero: R.useTarget(body) } });
    return <Late body={body} />;
  }
  await stage.provide([<Shot key="shot" name="a" />, <Owner key="owner" />]);
  await stage.drawsFrom(1, 0, 0);
  arrive();
  await stage.drawsFrom(0, 6, 5);
});

test('a camera that leaves hands its context to the one before, or pops it', async () => {
  const stage = await createStage();
  const show = (second, menu) =>
    stage.provide([
      <Shot key="first" name="a" />,
      second && <Shot key={second} name={second} />,
      <Shot key={`menu ${menu}`} name={menu} context="menu" />,
    ]);
  await show(null, null);
  await stage.drawsFrom(1, 0, 0);
  const heard = hear(stage, 'activated', 'popped', 'warning');
  for (const [second, menu, x] of [
    ['b', null, 2],
    ['c', null, 3],
    [null, null, 1],
    [null, 'b', 2],
    [null, 'c', 3],
    [null, null, 1],
  ] as const) {
    await show(second, menu);
    await stage.drawsFrom(x, 0, 0);
  }
  expect(heard).toEqual([...'bcabc'.split('').map((name) => `activated ${name}`), 'popped c']);
});

test('a new name starts that camera once, and null pops its context', async () => {
  const stage = await createStage();
  const show = (name) => stage.provide([<Shot key="base" name="a" />, <Shot key="menu" name={name} context="menu" />]);
  await show('b');
  await stage.drawsFrom(2, 0, 0);
  await stage.frame();
  const heard = hear(stage, 'activated', 'popped', 'warning');
  await show('c');
  await stage.drawsFrom(3, 0, 0);
  await show(null);
  await stage.drawsFrom(1, 0, 0);
  expect(heard).toEqual(['activated c', 'popped c']);
});

test('a collider and a modifier last as long as their components', async () => {
  const stage = await createStage();
  function Wall() {
    const wall = useRef<any>(null);
    R.useCollider(wall);
    return (
      <mesh ref={wall} position-z={4}>
        <boxGeometry args={[9, 9, 2]} />
      </mesh>
    );
  }
  const Close = ({ z }) => (R.useModifier({ node: 'boom', inputs: { offset: [0, 0, z] }, duration: 0 }), null);
  const steps = [
    [<Wall key="wall" />, 3 - 0.25],
    [null, 5],
    [<Close key="close" z={2} />, 2],
    [<Close key="close" z={1} />, 1],
    [null, 5],
  ] as const;
  for (const [extra, z] of steps) {
    await stage.provide([<Hero key="hero" />, extra]);
    await stage.drawsFrom(0, 0, z);
  }
});

/** As drei's `Instances` does, this mounts with no instances, and writes them in each frame. */
function Crates({ depths, crates }) {
  const [matrices] = useState(() => new InstancedBufferAttribute(new Float32Array(16 * 8), 16));
  useFrame(() => {
    crates.current.count = depths.length;
    depths.forEach((z, i) => crates.current.setMatrixAt(i, new Matrix4().setPosition(0, 0, z)));
  });
  return (
    <instancedMesh ref={crates} args={[null, null, 0]} instanceMatrix={matrices} userData={{ instances: depths }}>
      <boxGeometry args={[9, 9, 1]} />
    </instancedMesh>
  );
}

test.for(['alone', 'in a level'])('instances that start with none are solid as they come and go, %s', async (where) => {
  const stage = await createStage();
  function Level({ depths }) {
    const [level, crates] = [useRef<any>(null), useRef<any>(null)];
    R.useCollider(where === 'alone' ? crates : level);
    return (
      <group ref={level}>
        <Crates depths={depths} crates={crates} />
        <mesh position-y={-9}>
          <boxGeometry />
        </mesh>
      </group>
    );
  }
  for (const depths of [[4], [4, 3], [4, 2], [], [3]]) {
    await stage.provide([<Hero key="hero" />, <Level key="level" depths={depths} />]);
    await stage.drawsFrom(0, 0, Math.min(5, ...depths.map((z) => z - 0.5 - 0.25)));
  }
});

test('input follows its options, and turns by real time while the game is paused', async () => {
  const stage = await createStage();
  let input;
  const Input = (options) => ((input = R.useCameraInput(options)), null);
  const show = (options) => stage.provide([<Hero key="hero" />, <Input key="input" {...options} />], { timeScale: 0 });
  await show({ bindings: { turnLeft: ['KeyQ'] }, invertY: true });
  await stage.drawsFrom(0, 0, 5);
  const first = input;
  await show({ bindings: { turnLeft: ['KeyQ'] }, degreesPerSecond: 90 });
  expect(input).toBe(first);
  expect(input.options.invertY).toBe(false);
  window.dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyQ' }));
  await stage.frame(1);
  window.dispatchEvent(new KeyboardEvent('keyup', { code: 'KeyQ' }));
  expect(stage.pictures.at(-1)!.distanceTo(new Vector3(5, 0, 0))).toBeLessThan(1e-6);
  await show({ enabled: false });
  expect(input.enabled).toBe(false);
});

test('on demand, it draws until the camera rests, and wakes for a call, a prop or a moved target', async () => {
  const stage = await createStage({ frameloop: 'demand' });
  const [follow, ...rest] = chase.nodes;
  const cameras = { chase: { ...chase, nodes: [{ ...follow, halfLife: 0.02 }, ...rest] } };
  const sleeps = () =>
    until(async () => {
      const drawn = stage.pictures.length;
      await realFrames(8);
      expect(stage.pictures.length).toBe(drawn);
    });
  await stage.provide(<Hero />, { cameras });
  await stage.drawsFrom(0, 0, 5);
  await sleeps();
  await stage.provide(<Hero params={{ back: [0, 0, 2] }} />, { cameras });
  await stage.drawsFrom(0, 0, 2);
  await sleeps();
  stage.cameras.look(90, 0);
  await stage.drawsFrom(2, 0, 0);
  await sleeps();
  stage.store.getState().scene.getObjectByName('hero')!.position.y = 1;
  await stage.drawsFrom(2, 1, 0);
  await sleeps();
});
