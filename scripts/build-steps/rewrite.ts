import { parseAst } from 'rolldown/parseAst';

/** A node of an ESTree syntax tree. */
// oxlint-disable-next-line typescript/no-explicit-any -- each type of node has fields of its own
export type Syntax = { type: string; start: number; end: number } & Record<string, any>;

export function parse(code: string, id: string): Syntax {
  return parseAst(code, { lang: id.endsWith('.ts') ? 'ts' : 'js' }, id) as Syntax;
}

/** Puts the text that `replace` returns in place of each node. Where it returns none, the node's children are asked. */
export function rewrite(
  code: string,
  root: Syntax,
  replace: (node: Syntax, parent: Syntax) => string | undefined,
): string {
  const edits: { start: number; end: number; text: string }[] = [];
  const visit = (node: Syntax, parent: Syntax): void => {
    const text = replace(node, parent);
    if (text !== undefined) return void edits.push({ start: node.start, end: node.end, text });
    for (const child of Object.values(node).flat()) if (typeof child?.type === 'string') visit(child as Syntax, node);
  };
  visit(root, root);
  return edits
    .toSorted((a, b) => b.start - a.start)
    .reduce((result, { start, end, text }) => result.slice(0, start) + text + result.slice(end), code);
}
