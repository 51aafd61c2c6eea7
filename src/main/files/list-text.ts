// Cuts the text of a JSON object or array into items, each with its own comments, and joins such items up again.

import type { Node } from 'jsonc-parser';

/** An item's text, in order. Its comma comes between `beforeComma` and `trail`. */
export interface ItemText {
  /** Comments above it that a blank line sets apart. They outlive it. */
  heading: string;
  /** The white space before it, or before its comments. */
  space: string;
  /** The comments above it, or before it on its line, and the white space after them. */
  comments: string;
  /** The value, after its key if it has one. */
  body: string;
  beforeComma: string;
  /** The rest of its line, if no other item is on it. */
  trail: string;
}

export interface ListText {
  /** The opening bracket, and the rest of its line if no item is on it. */
  readonly open: string;
  readonly items: readonly ItemText[];
  readonly trailingComma: boolean;
  /** The closing bracket, and all between it and the last item's line. */
  readonly close: string;
}

const TOKEN = /\/\*[^]*?\*\/|\/\/[^\r\n]*|,|\s+/g;

export const hasBreak = (text: string): boolean => /[\r\n]/.test(text);

export function splitList(text: string, node: Node): ListText {
  const children = node.children!;
  const end = node.offset + node.length - 1;
  const gapBefore = (index: number, from: number): string => text.slice(from, children[index]?.offset ?? end);
  const [head, first] = splitAtBreak(gapBefore(0, node.offset + 1));
  let lead = first;
  let trailingComma = false;
  const items = children.map((child, index): ItemText => {
    const gap = gapBefore(index + 1, child.offset + child.length);
    const comma = tokensOf(gap).find(([token]) => token === ',')?.index;
    trailingComma = comma !== undefined;
    let beforeComma = gap.slice(0, comma ?? 0);
    const [trail, nextLines] = splitAtBreak(gap.slice(comma === undefined ? 0 : comma + 1));
    let rest = nextLines;
    if (comma === undefined && !tokensOf(gap).some(isBreak)) {
      beforeComma = gap.trimEnd();
      rest = gap.slice(beforeComma.length);
    }
    const body = text.slice(child.offset, child.offset + child.length);
    const item = { ...splitLead(lead), body, beforeComma, trail };
    lead = rest;
    return item;
  });
  return { open: text[node.offset] + head, items, trailingComma, close: lead + text[end] };
}

/** @param newLine A line break and the indent of the list's own line, and `unit` one more level of indent. */
export function joinList({ open, items, trailingComma, close }: ListText, newLine: string, unit: string): string {
  let text = open;
  // What follows a comment at the end of a line must start on another.
  let lineIsOver = open.trimEnd().length > 1;
  items.forEach(({ heading, space, comments, body, beforeComma, trail }, index) => {
    const needsLine = (lineIsOver && !heading) || hasBreak(comments.replaceAll(/\/\*[^]*?\*\//g, ''));
    const comma = index < items.length - 1 || trailingComma ? ',' : '';
    const lead = heading ? blankLine(space, newLine, unit) : needsLine && !hasBreak(space) ? newLine + unit : space;
    text += heading + lead + comments + body + beforeComma + comma + trail;
    lineIsOver = trail.trim() !== '';
  });
  return text + (lineIsOver && !/^[ \t]*[\r\n]/.test(close) ? newLine + close.trimStart() : close);
}

/** Makes sure that `space` holds a blank line. */
export function blankLine(space: string, newLine: string, unit: string): string {
  if (isBlankLine(space)) return space;
  return newLine.replace(/[ \t]+$/, '') + (hasBreak(space) ? space : newLine + unit);
}

const tokensOf = (gap: string): RegExpExecArray[] => [...gap.matchAll(TOKEN)];
const isBreak = ([token]: RegExpExecArray): boolean => token[0] !== '/' && hasBreak(token);
const isBlankLine = (space: string): boolean => space.split(/\r\n|\r|\n/).length > 2;

/** Splits a gap before its first line break outside a comment. With none, all of it is in the second part. */
function splitAtBreak(gap: string): [string, string] {
  const found = tokensOf(gap).find(isBreak);
  const at = found ? found.index + found[0].search(/[\r\n]/) : 0;
  return [gap.slice(0, at), gap.slice(at)];
}

function splitLead(lead: string): Pick<ItemText, 'heading' | 'space' | 'comments'> {
  const at = tokensOf(lead).findLast((token) => isBreak(token) && isBlankLine(token[0]))?.index ?? 0;
  const comments = lead.slice(at).trimStart();
  return { heading: lead.slice(0, at), space: lead.slice(at, lead.length - comments.length), comments };
}
