import { CatmullRomCurve3, Matrix4, Quaternion, Vector3 } from 'three';

/** Metres. */
export const HALF_WIDTH = 7;
const LOOP = { radius: 18, z: -130, shift: -17 };

/** Where the road goes after the loop, as x, height and z. It ends on the starting straight, which runs along -Z. */
const BENDS = [
  [-17, 0, -185],
  [-35, 0, -235],
  [-85, 0, -255],
  [-135, 3, -230],
  [-150, 8, -175],
  [-125, 7, -120],
  [-130, 1, -70],
  [-165, 0, -25],
  [-175, 0, 30],
  [-165, 0, 85],
  [-120, 0, 125],
  [-60, 0, 130],
  [-15, 0, 105],
  [0, 0, 60],
  [0, 0, 30],
];

function layOut(): Vector3[] {
  const straight = [0, -30, -60, -90, -115].map((z) => new Vector3(0, 0, z));
  const loop = Array.from({ length: 17 }, (_, i) => {
    const angle = (i / 8) * Math.PI;
    const x = (LOOP.shift * (1 - Math.cos(angle / 2))) / 2;
    return new Vector3(x, LOOP.radius * (1 - Math.cos(angle)), LOOP.z - LOOP.radius * Math.sin(angle));
  });
  const rest = [[LOOP.shift, 0, -145], [LOOP.shift, 0, -165], ...BENDS].map((point) => new Vector3().fromArray(point));
  let points = new CatmullRomCurve3([...straight, ...loop, ...rest], true).getSpacedPoints(600).slice(1);
  // A spline's curvature jumps at its points, which a driver would feel as a knock.
  for (let pass = 0; pass < 6; pass++) {
    points = points.map((point, i, all) => {
      const between = all
        .at(i - 1)!
        .clone()
        .lerp(all[(i + 1) % all.length], 0.5);
      return between.lerp(point, 0.5).setY(Math.max(between.y, 0));
    });
  }
  return points;
}

const curve = Object.assign(new CatmullRomCurve3(layOut(), true), { arcLengthDivisions: 6000 });
export const LAP = curve.getLength();

const COUNT = Math.round(2 * LAP);
const STEP = LAP / COUNT;
const places = curve.getSpacedPoints(COUNT).slice(0, -1);

const turns = places.map((place, i) => {
  const back = places
    .at(i - 1)!
    .clone()
    .sub(places[(i + 1) % COUNT])
    .normalize();
  // The road is level from side to side. In the loop that says nothing where it is vertical, so its axle is used.
  const inLoop = place.x > LOOP.shift - 1 && Math.abs(place.z - LOOP.z) < LOOP.radius + 5;
  const up = inLoop ? back.clone().cross(new Vector3(1, 0, 0)) : new Vector3(0, 1, 0);
  const right = up.clone().cross(back).normalize();
  return new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(right, up.crossVectors(back, right), back));
});

const bends = turns.map((turn, i) => {
  const ahead = new Vector3(0, 0, -1).applyQuaternion(turns[(i + 1) % COUNT]);
  return -ahead.applyQuaternion(turn.clone().invert()).x / STEP;
});

const indexAt = (along: number): number => ((Math.floor(along / STEP) % COUNT) + COUNT) % COUNT;

/** Radians a metre by which the road turns left, `along` metres from the start. */
export const bendAt = (along: number): number => bends[indexAt(along)];

/** A place on the road: metres from the start, metres right of the middle, and radians left of straight on. */
export interface Spot {
  along: number;
  across: number;
  yaw: number;
}

const sideways = new Vector3();
const swivel = new Quaternion();
const UP = new Vector3(0, 1, 0);

export function placeOnTrack<T extends { position: Vector3; quaternion: Quaternion }>(object: T, spot: Spot): T {
  const from = indexAt(spot.along);
  const to = (from + 1) % COUNT;
  const share = spot.along / STEP - Math.floor(spot.along / STEP);
  const { position, quaternion } = object;
  quaternion.slerpQuaternions(turns[from], turns[to], share);
  sideways.set(spot.across, 0, 0).applyQuaternion(quaternion);
  position.lerpVectors(places[from], places[to], share).add(sideways);
  quaternion.multiply(swivel.setFromAxisAngle(UP, spot.yaw));
  return object;
}

/** The point `height` metres off the road's surface. */
export function besideTrack(along: number, across: number, height = 0): Vector3 {
  const frame = placeOnTrack({ position: new Vector3(), quaternion: new Quaternion() }, { along, across, yaw: 0 });
  return new Vector3(0, height, 0).applyQuaternion(frame.quaternion).add(frame.position);
}
