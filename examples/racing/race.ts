import { autopilot, type Car, type Controls, drive, jostle, onGrid } from './car.js';
import { LAP } from './track.js';

export const LAPS = 2;
/** Seconds of the race that are kept for the replay. */
const TAPE_LENGTH = 300;

interface Moment {
  time: number;
  cars: Car[];
}

/** Four cars, and a tape of where they have been. The clock starts with the first touch of a throttle. */
export class Race {
  readonly cars: Car[] = [0, 1, 2, 3].map((index) => ({ ...onGrid(index), respawns: 0 }));
  /** The cars that have finished, in order. */
  readonly finishers: Car[] = [];
  readonly tape: Moment[] = [];
  time = 0;

  /** The computer drives each car that has no controls, or has finished. */
  update(controls: (Controls | undefined)[], dt: number): void {
    const { cars, finishers, tape } = this;
    if (dt === 0 || (this.time === 0 && !controls.some((each) => each?.throttle))) return;
    this.time += dt;
    cars.forEach((car, index) => {
      const finished = finishers.includes(car);
      if (!finished && car.along > LAPS * LAP) finishers.push(car);
      for (const other of cars.slice(index + 1)) {
        const gap = other.along - car.along;
        jostle(car, other, gap - LAP * Math.round(gap / LAP), dt);
      }
      drive(car, (!finished && controls[index]) || autopilot(car, index), dt);
    });
    tape.push({ time: this.time, cars: cars.map((car) => ({ ...car })) });
    while (tape[0].time < this.time - TAPE_LENGTH) tape.shift();
  }

  restart(): void {
    this.cars.forEach((car, index) => Object.assign(car, onGrid(index), { respawns: car.respawns + 1 }));
    this.time = this.tape.length = this.finishers.length = 0;
  }

  /** From 1. */
  placeOf(car: Car): number {
    return this.finishers.indexOf(car) + 1 || this.cars.filter(({ along }) => along >= car.along).length;
  }

  /** The cars as they were at a time on the tape. */
  carsAt(time: number): Car[] {
    const index = Math.max(
      this.tape.findIndex((moment) => moment.time >= time),
      1,
    );
    const [before, after] = [this.tape[index - 1], this.tape[index]];
    const share = (time - before.time) / (after.time - before.time);
    return after.cars.map((to, i) => {
      const from = before.cars[i];
      if (from.respawns !== to.respawns) return to;
      const mix = (key: keyof Car): number => from[key] + (to[key] - from[key]) * share;
      return { ...to, along: mix('along'), across: mix('across'), yaw: mix('yaw') };
    });
  }
}
