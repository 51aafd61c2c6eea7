import type { ProbeAnswer } from '../../../../shared/inspection.js';
import type { ProbedType } from '../../../worker/features/inspection/reporter.js';
import type { Core } from '../../core/core.js';
import type { Transport } from '../../core/transport/transport.js';
import { GraphIndex } from './graph-index.js';
import { Reporter } from './report.js';
import { CameraValues, sampleOf, sampleShared, type Sample } from './sample.js';
import type { Report } from './types.js';

/** Milliseconds between reports, while the same cameras live. */
const REPORT_MS = 100;

/** Keeps the engine's newest answer, with the report and the values that go with it. */
export class Poller {
  answer: ProbeAnswer | null = null;
  sample: Sample | null = null;
  report: Report | null = null;
  /** By the id of the type. */
  readonly indexes = new Map<number, GraphIndex>();
  closed = false;
  readonly #core: Core;
  readonly #reporter: Reporter;
  /** Where the answer came from, and what the service had got to when it was asked for. */
  #transport: Transport | null = null;
  #askedAt = '';
  #reportedAt = -Infinity;
  #reportOwed = false;
  #asking: Promise<void> | null = null;

  constructor(core: Core) {
    this.#core = core;
    this.#reporter = new Reporter(core);
  }

  /** @param revision Changes with the definitions. */
  update(revision: number): void {
    const { link, frame } = this.#core;
    const fresh = this.answer !== null && link.transport === this.#transport && !link.down;
    const read = fresh && link.transport.kind === 'shared' ? sampleShared(this.answer!) : 'outdated';
    if (read && read !== 'outdated') this.sample = read;
    const due = performance.now() - this.#reportedAt >= REPORT_MS;
    const now = `${frame} ${link.answers} ${revision}`;
    const news = now !== this.#askedAt || !fresh || this.sample!.frame !== this.report!.frame;
    const moved = read === 'outdated' && (now !== this.#askedAt || link.transport.kind === 'shared');
    if (this.#asking || !(moved || (due && (news || this.#reportOwed)))) return;
    this.#askedAt = now;
    this.ask(due).catch((error: unknown) => {
      if (!this.#core.lifespan.ended) console.error('dollygrip: the inspector got no answer.', error);
    });
  }

  /** One at a time, so that answers keep their order. */
  async ask(report: boolean): Promise<void> {
    while (this.#asking) await this.#asking;
    if (this.closed) return;
    const { link, lifespan, types } = this.#core;
    const asked = lifespan.guard(() =>
      link.ask(async (transport, lost) => {
        const answer = await transport.control.probe({
          shared: transport.kind === 'shared',
          wanted: Array.from(types.byName.values(), ({ id }) => id),
          known: [...this.indexes.keys()],
        });
        if (!this.closed && !lost.aborted) this.#accept(answer!, transport, report);
      }),
    );
    this.#asking = asked.catch(() => {}).then(() => void (this.#asking = null));
    return asked;
  }

  cameraValues(): CameraValues[] {
    const { answer, sample, indexes } = this;
    if (!answer || !sample) return [];
    return answer.cameras.map(
      ({ type }, i) => new CameraValues(answer, sample, i, indexes.get(type)!, this.#core.origin),
    );
  }

  #accept(answer: ProbeAnswer, transport: Transport, report: boolean): void {
    const { types, cameras, origin, config } = this.#core;
    const known = [...types.byName.values(), ...[...cameras.values(), ...types.replaced].map(({ type }) => type)];
    for (const [id, json] of answer.types) {
      const type = JSON.parse(json) as ProbedType;
      const patch = id < 0 ? (config.patches as Record<string, unknown>)[type.manifest.name] : undefined;
      const definition = patch ?? known.find((each) => each.id === id)?.definition;
      this.indexes.set(id, new GraphIndex(type, definition, origin));
    }
    const used = new Set([
      ...Array.from(types.byName.values(), ({ id }) => id),
      ...answer.cameras.map(({ type }) => type),
    ]);
    for (const id of this.indexes.keys()) if (id > 0 && !used.has(id)) this.indexes.delete(id);

    const same = transport === this.#transport && rosterOf(answer) === rosterOf(this.answer!);
    const sample = sampleOf(answer);
    // The blocks may have been read since this answer set out.
    if (!same || answer.epoch !== this.answer!.epoch || !(this.sample!.frame > sample.frame)) this.sample = sample;
    this.answer = answer;
    this.#transport = transport;
    this.#reportOwed = same && !report;
    if (this.#reportOwed) return;
    this.report = this.#reporter.report(answer, sample.frame, this.indexes);
    this.#reportedAt = performance.now();
  }
}

function rosterOf({ cameras }: ProbeAnswer): string {
  return cameras.map(({ id, type }) => `${id}:${type}`).join();
}
