import type { Scenario } from '../protocol.ts';

const scenarios = import.meta.glob<Scenario>('../scenarios/*.ts', { import: 'default' });

window.runScenario = async (name) => {
  if (!crossOriginIsolated) throw new Error('The page must be isolated, for shared memory and for the 5 µs timer.');
  const scenario = await scenarios[`../scenarios/${name}.ts`]();
  return scenario();
};
