// Checked by `tsc -p .` and never run. A `@ts-expect-error` fails the check if its line compiles.
import { applyPose, createCameraService, defineCamera } from 'dollygrip';
import type { CameraDefinition, CameraHandle, CameraService } from 'dollygrip';
import { Object3D, OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { expectTypeOf } from 'vitest';

const aim = defineCamera({
  params: {
    side: { type: 'choice', options: ['left', 'right'], default: 'right' },
    offset: { type: 'vec3' },
    at: { type: 'point' },
    turn: { type: 'rotation' },
    crowd: { type: 'targets' },
  },
  variables: { zoom: { type: 'number', default: 1 } },
  nodes: [{ node: 'boom', offset: { param: 'offset' } }],
});

const cameras = await createCameraService({
  contexts: ['gameplay', 'cutscene'],
  cameras: {
    aim,
    still: { nodes: [{ node: 'fixedPose', position: [0, 1, 2] }] },
    chase: {
      params: { hero: { type: 'target', required: true }, fov: { type: 'number', default: 55 } },
      nodes: [{ node: 'follow', id: 'body', target: { param: 'hero' } }],
      enter: { type: 'inertialized', duration: 0.6 },
    },
  },
  blends: [{ from: 'chase', to: 'aim', transition: 'cut' }],
});
const hero = cameras.track(new Object3D());

// Names of cameras and contexts
cameras.activate('still');
cameras.activate('still', { context: 'cutscene', lifetime: 2, transition: { type: 'ease', exponent: 3 } });
cameras.pop({ context: 'cutscene', transition: 'cut' });
// @ts-expect-error no such camera
cameras.activate('stil');
// @ts-expect-error no such context
cameras.activate('still', { context: 'menu' });
// @ts-expect-error no such context
cameras.pop({ context: 'menu' });
// @ts-expect-error no such option
cameras.activate('still', { transtion: 'cut' });
// @ts-expect-error only a cut is given by name
cameras.activate('still', { transition: 'linear' });
// @ts-expect-error a blend names cameras that exist
await createCameraService({ cameras: { aim }, blends: [{ from: 'aim', to: 'chase', transition: 'cut' }] });
// @ts-expect-error the only context by default is gameplay
(await createCameraService({ cameras: { aim } })).activate('aim', { context: 'cutscene' });

// Required parameters
const chase = cameras.activate('chase', { params: { hero } });
// @ts-expect-error hero is required
cameras.activate('chase');
// @ts-expect-error hero is required
cameras.activate('chase', {});
// @ts-expect-error hero is required
cameras.activate('chase', { params: { fov: 60 } });
// @ts-expect-error hero is required
cameras.activate('chase', { params: { hero: null } });

// Types of parameters and variables
const aiming = cameras.activate('aim', {
  params: { side: 'left', offset: 2, at: new Vector3(), turn: [90, 0, 0], crowd: [hero, { target: hero, weight: 2 }] },
  variables: { zoom: 2 },
});
// @ts-expect-error no such parameter
cameras.activate('chase', { params: { hero, fob: 60 } });
// @ts-expect-error this camera has no parameters
cameras.activate('still', { params: { hero } });
// @ts-expect-error a target is a handle
cameras.activate('chase', { params: { hero: new Object3D() } });
// @ts-expect-error a camera's handle is not a target
cameras.activate('chase', { params: { hero: aiming } });
// @ts-expect-error not one of the options
cameras.activate('aim', { params: { side: 'middle' } });
// @ts-expect-error a number widens to a vec3, but not to a point
cameras.activate('aim', { params: { at: 2 } });
// @ts-expect-error a vec3 has three parts
cameras.activate('aim', { params: { offset: [1, 2] } });
// @ts-expect-error a rotation is an array
cameras.activate('aim', { params: { turn: new Vector3() } });
// @ts-expect-error zoom is a number
cameras.activate('aim', { variables: { zoom: 'far' } });

// Handles
chase.set('fov', 70);
chase.set('hero', hero);
aiming.set('side', 'right');
aiming.watch('zoom');
expectTypeOf(chase.watch<Vector3>('body.pivot').value).toEqualTypeOf<Vector3>();
// @ts-expect-error another camera's parameter
chase.set('side', 'left');
// @ts-expect-error fov is a number
chase.set('fov', '70');
// @ts-expect-error a variable is not a parameter
aiming.set('zoom', 2);
// @ts-expect-error no such variable
aiming.watch('zom');
// @ts-expect-error alive is read-only
chase.alive = false;

// A camera picked at run time, and handles and services kept without their exact types
declare const either: 'still' | 'aim';
const current: CameraHandle[] = [chase, aiming, cameras.activate(either)];
current[0].set('fov', 60);
const loose: CameraService = cameras;
loose.activate('chase', { params: { hero } });

// References
const orbit = await cameras.define('orbit', { params: { radius: { type: 'number', required: true } }, nodes: [] });
cameras.activate(orbit, { params: { radius: 4 }, context: 'cutscene' }).set('radius', 5);
cameras.activate(await cameras.define('aim2', aim), { params: { side: 'left' } });
// @ts-expect-error radius is required
cameras.activate(orbit);
// @ts-expect-error radius is a number
cameras.activate(orbit, { params: { radius: hero } });
// @ts-expect-error no such parameter
cameras.activate(orbit, { params: { radius: 4 } }).set('fov', 5);

// Definitions
// @ts-expect-error no such type
defineCamera({ params: { fov: { type: 'float' } }, nodes: [] });
// @ts-expect-error nodes are required
defineCamera({ params: {} });

// Poses and events
const pose = cameras.read();
expectTypeOf(pose.projection).toEqualTypeOf<'perspective' | 'orthographic'>();
expectTypeOf(cameras.transport).toEqualTypeOf<'shared' | 'message' | 'inline'>();
applyPose(pose, new PerspectiveCamera());
applyPose(pose, new OrthographicCamera());
cameras.on('blendFinished', (event) => expectTypeOf(event.interrupted).toEqualTypeOf<boolean>());
cameras.on('destroyed', (event) => event.handle === chase);
// @ts-expect-error no such event
cameras.on('destroy', () => {});
// @ts-expect-error no such code
cameras.on('warning', (event) => event.code === 'pop-bass');

// Definitions loaded at run time have no names to check
declare const loaded: Record<string, CameraDefinition>;
const dynamic = await createCameraService({ cameras: loaded });
dynamic.activate('anything');
dynamic.activate('anything', { params: { hero, fov: 60 } }).set('fov', 70);
