import { createCameraService } from 'dollygrip';
import { formatCameraFile, loadCameraFile, type CameraFile } from 'dollygrip/files';
import { thirdPerson } from 'dollygrip/presets';
import dollygrip from 'dollygrip/vite';
import type { UserConfig } from 'vite';
import sample from '../samples/cameras-v1.json';

for (const file of [sample as CameraFile, await loadCameraFile('game.cameras.json')]) {
  const cameras = await createCameraService(file);
  cameras.activate('chase', { params: { hero: cameras.track({ position: { x: 0, y: 0, z: 0 } }) }, context: 'menu' });
  cameras.playSequence('intro').skip();
  cameras.select('zones', { params: { fov: 40 } }).setState(null);
}

const options = { cameras: { chase: thirdPerson() }, transport: 'inline' } as const;
formatCameraFile(options) satisfies string;

({ plugins: [dollygrip(), dollygrip({ isolate: false })] }) satisfies UserConfig;
