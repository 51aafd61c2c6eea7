// Prints what the judge saw, a frame to a line, for finding out why a fault happened.
import type { Vector3Like } from 'three';
import { alignColumns } from '../report.ts';
import { STANDING } from './body.ts';
import type { Finding } from './judge.ts';

const HEADINGS = ['frame', 'time', 'hero', 'height', 'camera', 'yaw', 'pitch', 'boom', 'free', 'jump', 'faults'];

const point = ({ x, y, z }: Vector3Like): string => [x, y, z].map((value) => value.toFixed(2)).join(', ');

function cells(finding: Finding): string[] {
  const { frame, time, hero, picture, boom, freeBoom, jump, pop, hidden, wall, inHero, cut } = finding;
  const faults = [pop && 'pop', hidden && 'hidden', wall && `wall (${wall})`, inHero && 'in hero', cut && 'cut'];
  return [
    String(frame),
    time.toFixed(3),
    point(hero.position),
    (hero.height ?? STANDING).toFixed(2),
    point(picture.eye),
    ...[picture.yaw, picture.pitch].map((degrees) => degrees.toFixed(1)),
    ...[boom, freeBoom, jump].map((metres) => metres.toFixed(2)),
    faults.filter(Boolean).join(', '),
  ];
}

export const formatFindings = (findings: readonly Finding[]): string =>
  alignColumns([HEADINGS, ...findings.map(cells)]).join('\n');
