// The Timing page, which shows the service's counts and the time that each node takes.

import type { Instance, Report, ViewReport } from '../model/types.js';
import { element, fill } from '../dom.js';
import type { Editor, Page } from '../editor.js';
import { meter } from './state-view.js';

export function missedText({ lateFrames, frames }: Report): string {
  return `${lateFrames} of ${frames}`;
}

function costs({ name, graph, micros }: Instance, most: number): HTMLElement[] {
  const rows = graph.nodes
    .map(({ key, type }, i) => ({ key, title: type, order: i + 1 }))
    .filter(({ key }) => micros.has(key))
    .map(({ key, title, order }) => {
      const cost = micros.get(key)!;
      const label = element('span', 'name', element('span', 'badge', `${order} `), title);
      return element('div', 'cost', label, meter(cost / most), element('span', 'value', `${cost.toFixed(1)} µs`));
    });
  return [element('p', 'name owner', name), ...rows];
}

export function createTimingPage(editor: Editor): Page {
  const page = element('div', 'page timing');
  const { live } = editor;
  const update = (): void => {
    const view = live.report?.views.find(({ id }) => id === editor.view);
    if (live.report) showTiming(page, live.transport, live.report, view);
  };
  return { element: page, update };
}

function showTiming(page: HTMLElement, transport: string, report: Report, view: ViewReport | undefined): void {
  const facts = {
    Transport: transport,
    'Missed frames': missedText(report),
    'Engine, a frame': `${report.workerMs.toFixed(3)} ms`,
    Restarts: String(report.restarts),
  };
  const lines = Object.entries(facts).map(([name, value]) =>
    element('div', 'row', element('span', 'name dim', name), element('span', 'value', value)),
  );
  const awake = view?.instances.filter((instance) => instance.awake) ?? [];
  const most = Math.max(1, ...awake.flatMap(({ micros }) => [...micros.values()]));
  fill(
    page,
    element('div', '', element('h2', '', 'Service'), ...lines),
    element('div', '', element('h2', '', 'Time per node'), ...awake.flatMap((instance) => costs(instance, most))),
  );
}
