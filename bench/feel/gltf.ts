// Reads the meshes of a .glb or .gltf file in Node, which has no images and cannot fetch a file.
import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { MeshBasicMaterial, type Object3D } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';

const read = async (path: string): Promise<ArrayBuffer> => new Uint8Array(await readFile(path)).buffer;

async function readBuffer(uri: string, folder: string): Promise<ArrayBuffer> {
  if (uri.startsWith('data:')) return new Uint8Array(Buffer.from(uri.slice(uri.indexOf(',') + 1), 'base64')).buffer;
  if (/^(\w+:)?\/\//.test(uri)) throw new Error(`Its buffer "${uri}" is not a local file.`);
  return read(resolve(folder, decodeURIComponent(uri)));
}

/** Leaves out materials, and reads buffers from the disk. */
function geometryOnly(parser: GLTFParser, folder: string): GLTFLoaderPlugin {
  const json = parser.json as { buffers?: { uri?: string }[]; extensionsRequired?: string[] };
  if (json.extensionsRequired?.includes('KHR_draco_mesh_compression')) {
    throw new Error('It is compressed with Draco. Export it without that.');
  }
  const loadEmbedded = parser.loadBuffer.bind(parser);
  parser.loadBuffer = (index) => {
    const uri = json.buffers?.[index].uri;
    return uri === undefined ? loadEmbedded(index) : readBuffer(uri, folder);
  };
  return { name: 'geometry-only', loadMaterial: async () => new MeshBasicMaterial() };
}

/** Rejects with a sentence that says what is wrong with the file. */
export async function loadLevel(path: string): Promise<Object3D> {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
  loader.register((parser) => geometryOnly(parser, dirname(path)));
  const { scene } = await loader.parseAsync(await read(path), '').catch((cause: unknown) => {
    const isDamaged = [SyntaxError, RangeError, TypeError].some((type) => cause instanceof type);
    throw isDamaged ? new Error('It is not a glTF file, or it is damaged.', { cause }) : cause;
  });
  if (!scene) throw new Error('It holds no scene.');
  return scene;
}
