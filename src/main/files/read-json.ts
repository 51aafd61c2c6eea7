// Reads JSON that people edit by hand. jsonc-parser does the parsing; this file words its errors, and also refuses what
// it would accept silently: repeated keys, numbers out of range and very deep nesting.

import { printParseErrorCode, visit } from 'jsonc-parser';
import { describe } from '../../../shared/errors.js';
import { errorAt, placeOf, type FileText } from './file-error.js';

/** This is far more than 16 levels of nodes need, and far less than would overflow the parser's stack. */
const MAX_DEPTH = 128;

const EXPECTED: Record<string, string> = {
  PropertyNameExpected: 'a key in double quotes',
  ValueExpected: 'a value',
  ColonExpected: 'a colon',
  CommaExpected: 'a comma',
  CloseBraceExpected: '"}"',
  CloseBracketExpected: '"]"',
  EndOfFileExpected: 'the end of the file',
};

const BAD_TOKENS: Record<string, string> = {
  UnexpectedEndOfComment: 'this comment is never closed',
  UnexpectedEndOfString: 'this string is not closed on its line',
  UnexpectedEndOfNumber: 'this number needs a digit after its point or exponent',
  InvalidUnicode: 'this string has a "\\u" without four hexadecimal digits',
  InvalidEscapeCharacter: 'this string has an unknown escape; write a backslash as "\\\\"',
  InvalidCharacter: 'this string holds a tab or another control character',
};

/** Advice for common mistakes, chosen by the text at the place where the parser stopped. */
const HINTS: [RegExp, string][] = [
  [/^(<{7}|={7}|>{7})/, 'a merge conflict is still marked here'],
  [/^['‘’“”„«]/, 'write strings and keys in straight double quotes'],
  [/^[-+]?(NaN|Infinity)/, 'a number must be finite'],
  [/^(-?\.\d|\+\d|[−–]\d)/, 'write a number as 0.5 or -0.5'],
  [/^(true|false|null|none)\b/i, 'write true, false and null in lower case'],
  [/^[\p{L}_$][\p{L}\d_$]*\s*:/u, 'a key needs double quotes'],
  [/^```/, 'remove the Markdown fence'],
  [/^#/, 'a comment starts with //'],
];

/** An object or an array whose closing bracket has not been reached yet. */
interface Open {
  readonly offset: number;
  readonly values: unknown[];
  /** An object's keys, each with its offset. */
  readonly keys?: Map<string, number>;
}

/**
 * Reads JSON with comments and trailing commas. Throws at the first thing that is broken or ambiguous. Strings come in
 * NFC, as keyboards type them, since a name pasted from elsewhere may encode the same accent another way.
 */
export function readJson(file: FileText): unknown {
  const { text } = file;
  const open: Open[] = [{ offset: 0, values: [] }];
  const stop = (offset: number, problem: string): never => {
    throw errorAt(file, offset, problem);
  };
  const add = (value: unknown): void => void open.at(-1)!.values.push(value);
  const begin = (offset: number, keys?: Open['keys']): void => {
    if (open.length > MAX_DEPTH) stop(offset, `past the limit of ${MAX_DEPTH} levels of nested objects and arrays`);
    open.push({ offset, values: [], keys });
  };
  const end = (offset: number): void => {
    if (offset >= text.length) cutOff();
    const { keys, values } = open.pop()!;
    // Unlike an assignment, this makes "__proto__" a key like any other.
    add(keys ? Object.fromEntries(Array.from(keys.keys(), (key, i) => [key, values[i]])) : values);
  };
  const cutOff = (): never => {
    const { offset } = open.at(-1)!;
    const unclosed = `the "${text[offset]}" on line ${placeOf(text, offset).line} is never closed`;
    return stop(text.trimEnd().length, `the file is cut off: ${unclosed}`);
  };

  visit(
    text,
    {
      onObjectBegin: (offset) => begin(offset, new Map()),
      onArrayBegin: (offset) => begin(offset),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty(written, offset) {
        const key = written.normalize();
        const keys = open.at(-1)!.keys!;
        const first = keys.get(key);
        if (first === undefined) return void keys.set(key, offset);
        stop(offset, `the key ${describe(key)} is given twice, first on line ${placeOf(text, first).line}; keep one`);
      },
      onLiteralValue(value: unknown, offset, length) {
        if (typeof value === 'string') return add(value.normalize());
        if (value !== Infinity && value !== -Infinity) return add(value);
        stop(offset, `the number ${describe(text.slice(offset, offset + length))} is out of range`);
      },
      onError(code, offset, length) {
        const kind = printParseErrorCode(code);
        const atEnd = text.slice(offset + length).trim() === '';
        if (open.length > 1 && atEnd && !/^([\]}]|\/\*)/.test(text.slice(offset))) cutOff();
        if (open.length === 1 && offset >= text.length) stop(0, 'the file is empty');
        const closer = open.at(-1)!.keys ? '"}"' : '"]"';
        const wrongCloser = open.length > 1 && kind === 'CommaExpected' && /^[\]}]/.test(text[offset]);
        if (wrongCloser) stop(offset, `expected a comma or ${closer}, got "${text[offset]}"`);
        stop(offset, syntaxProblem(kind, text, offset, length));
      },
    },
    { allowTrailingComma: true },
  );
  return open[0].values[0];
}

function syntaxProblem(kind: string, text: string, offset: number, length: number): string {
  if (kind in BAD_TOKENS) return BAD_TOKENS[kind];
  const rest = text.slice(offset, offset + 80);
  if (/^<[!?a-z]/i.test(rest) && text.slice(0, offset).trim() === '') {
    return 'this is an HTML page, not a camera file; a server may send one for an address that it does not have';
  }
  const token = text.slice(offset, offset + length);
  const invisible = /[\p{C}\p{Z}]/u.exec(token)?.[0].codePointAt(0);
  if (kind === 'InvalidSymbol' && invisible !== undefined) {
    const code = invisible.toString(16).toUpperCase().padStart(4, '0');
    const fix = invisible === 0 ? 'save the file as UTF-8' : 'replace it with a plain space';
    return `there is an invisible character here, U+${code}; ${fix}`;
  }
  const found = token.startsWith('"') ? describe(token.slice(1, -1)) : describe(token);
  const problem = kind in EXPECTED ? `expected ${EXPECTED[kind]}, got ${found}` : `${found} is not JSON`;
  const hint = /^\d,\d/.test(text.slice(Math.max(0, offset - 2), offset + 1))
    ? 'write a decimal with a point, as 0.5'
    : HINTS.find(([pattern]) => pattern.test(rest))?.[1];
  return hint ? `${problem}; ${hint}` : problem;
}
