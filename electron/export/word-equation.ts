import { ImportedXmlComponent, Paragraph, type ParagraphChild } from 'docx';
import { DomUtils, parseDocument } from 'htmlparser2';
import { renderToString } from 'katex';
import type { EquationBlock } from '../../core/blocks/block';
import { escapeHtml, unescapeTex } from '../../core/blocks/escape';
import { storable } from './storable';

// KaTeX reads the TeX, and its MathML is turned into Word's own mathematics (OMML).

type Node = ReturnType<typeof parseDocument>['children'][number];
type Part = ImportedXmlComponent;
type Piece = EquationBlock['pieces'][number];

/** In points, a generous width for one character of an equation. */
const CHARACTER_WIDTH = 6.3;
const INDENT = 36;

function tag(name: string, children: readonly (Part | string)[] = [], attributes?: object): Part {
  const element = new ImportedXmlComponent(`m:${name}`, attributes);
  for (const child of children) element.push(child);
  return element;
}

const setting = (name: string, value: string): Part => tag(name, [], { 'm:val': value });

/** LibreOffice reads a straight quotation mark as the end of the words, unless a backslash comes just before it. */
const plain = (text: string): string =>
  storable(text)
    .replaceAll('\u00a0', ' ')
    .replace(/"([^"]*)"/g, '“$1”')
    .replaceAll('"', '″')
    .replace(/\\$/, '\\\u200b');

/** Words are marked as ordinary text, so that nothing in a name is read as mathematics. */
const run = (text: string, isWords = false): Part =>
  tag('r', [
    ...(isWords ? [tag('rPr', [tag('nor')])] : []),
    tag('t', [plain(text)], { 'xml:space': 'preserve' }),
  ]);

const bracketed = (open: string, inside: Part[], close: string): Part =>
  tag('d', [tag('dPr', [setting('begChr', open), setting('endChr', close)]), tag('e', inside)]);

const isElement = (node: Node): node is Extract<Node, { attribs: object }> => 'attribs' in node;

const operatorOf = (node: Node): string =>
  isElement(node) && node.name === 'mo' ? DomUtils.textContent(node) : '';

const isUprightLetter = (node: Node): boolean => isElement(node) && node.attribs.mathvariant === 'normal';

const CLOSERS: Record<string, string> = { '(': ')', '[': ']' };

/** A pair of brackets becomes one object, which grows with what it holds. */
function sequence(nodes: readonly Node[]): Part[] {
  const open: { mark: string; parts: Part[] }[] = [{ mark: '', parts: [] }];
  for (const node of nodes) {
    const mark = operatorOf(node);
    const inner = open[open.length - 1];
    if (mark in CLOSERS) open.push({ mark, parts: [] });
    else if (mark === CLOSERS[inner.mark]) {
      open.pop();
      open[open.length - 1].parts.push(bracketed(inner.mark, inner.parts, mark));
    } else inner.parts.push(...converted(node));
  }
  return open.flatMap(({ mark, parts }) => (mark ? [run(mark, true), ...parts] : parts));
}

const SLOTS: Record<string, [string, ...string[]]> = {
  mfrac: ['f', 'num', 'den'],
  msup: ['sSup', 'e', 'sup'],
  msub: ['sSub', 'e', 'sub'],
  msubsup: ['sSubSup', 'e', 'sub', 'sup'],
};

function converted(node: Node): Part[] {
  if (!isElement(node) || node.name === 'annotation') return [];
  const { name, children, attribs } = node;
  const text = DomUtils.textContent(node);
  if (name in SLOTS) {
    const [own, ...slots] = SLOTS[name];
    const filled = slots.map((slot, k) => tag(slot, converted(children[k])));
    return [tag(own, filled)];
  }
  if (name === 'msqrt')
    return [tag('rad', [tag('radPr', [setting('degHide', '1')]), tag('deg'), tag('e', sequence(children))])];
  if (name === 'mover')
    return [tag('acc', [tag('accPr', [setting('chr', '\u0302')]), tag('e', converted(children[0]))])];
  // KaTeX spells a function's name letter by letter.
  if (name === 'mrow' && children.length && children.every(isUprightLetter)) return [run(text, true)];
  if (name === 'mspace') return [run('\u2003', true)];
  if (!['mi', 'mn', 'mo', 'mtext'].includes(name) || children.some(isElement)) return sequence(children);
  // LibreOffice would set the digits on either side of a comma apart.
  const isUpright =
    name === 'mtext' || attribs.mathvariant === 'normal' || (name === 'mn' && text.includes(','));
  return text ? [run(text, isUpright || (name === 'mi' && text.length > 1))] : [];
}

const WORDS = /\\text\{((?:\\text[a-z]+\{\}|\\.|[^\\{}])*)\}/g;

function lineParts(pieces: readonly Piece[]): Part[] {
  // Names go round KaTeX, which would take them apart at each accent and symbol.
  const names: string[] = [];
  const tex = pieces
    .map((piece) => piece.tex)
    .join(' ')
    .replace(WORDS, (_, name: string) => `\\text{NAME${names.push(unescapeTex(name)) - 1}X}`);
  const mathml = renderToString(tex, { output: 'mathml', strict: 'ignore', throwOnError: false }).replace(
    /NAME(\d+)X/g,
    (_, place: string) => escapeHtml(names[Number(place)]),
  );
  // LibreOffice takes a line that opens with an equals sign for a mistake.
  const opening = /^(\{\})?=/.test(tex) ? [run('\u200b', true)] : [];
  return [...opening, ...sequence(parseDocument(mathml, { xmlMode: true }).children)];
}

/** Lines break between an equation's terms, and never within one. */
function linesOf(pieces: readonly Piece[], across: number): Piece[][] {
  const lines: Piece[][] = [];
  let room = -1;
  for (const piece of pieces) {
    if (piece.text.length > room) {
      lines.push([]);
      room = across;
    }
    lines[lines.length - 1].push(piece);
    // Each definition starts a line.
    room = piece.text.endsWith(';') ? -1 : room - piece.text.length - 1;
  }
  return lines;
}

/** A paragraph for each line, as only Word could break a long equation itself. `width` is in points. */
export function equationParagraphs({ pieces }: EquationBlock, width: number): Paragraph[] {
  const lines = linesOf(pieces, (width - INDENT) / CHARACTER_WIDTH);
  return lines.map((line, k) => {
    const math = tag('oMathPara', [
      tag('oMathParaPr', [setting('jc', 'left')]),
      tag('oMath', lineParts(line)),
    ]);
    return new Paragraph({
      style: 'Equation',
      children: [math as unknown as ParagraphChild],
      ...(k > 0 && !lines[k - 1].at(-1)?.text.endsWith(';') && { indent: { left: 20 * INDENT } }),
      ...(k < lines.length - 1 && { keepNext: true, spacing: { after: 40 } }),
    });
  });
}
