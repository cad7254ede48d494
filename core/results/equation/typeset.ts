import type { EquationBlock } from '../../blocks/block';
import { escapeTex } from '../../blocks/escape';
import { constantValue } from '../../design/response';
import { binary, call, type Expression, literal, rewrite, unwrapped } from '../../formula/expression';
import { readHinge } from '../../formula/hinge';
import { type Labels, relabelled, superscript, variableLabel } from '../../formula/label';
import { PI } from '../../formula/pi';
import { printExpression } from '../../formula/print';
import type { Definition } from '../../infer/definitions';
import { CONTRAST, INDICATOR, ORTHOGONAL } from '../../infer/equation';
import type { Monomial } from '../../infer/expansion';
import { MOST_DIGITS } from '../../infer/rounding';
import type { Fit } from '../../model/fit';
import { counted } from '../../notice/phrases';
import { numberText } from '../wording';

type Piece = EquationBlock['pieces'][number];

export const MOST_PIECES = 80;
const words = (text: string): string => `\\text{${escapeTex(text)}}`;
const bracketed = ({ tex, text }: Piece): Piece => ({ tex: `\\left(${tex}\\right)`, text: `(${text})` });

function numberPiece(value: number): Piece {
  const text = numberText(value, MOST_DIGITS);
  return {
    text,
    tex: text
      .replaceAll('−', '-')
      .replaceAll(',', '{,}')
      .replace(/e(-?\d+)/, '\\times10^{$1}'),
  };
}

function callPiece(name: string, args: Expression[]): Piece {
  const [first, second] = args.map((arg) => (arg.type === 'text' ? arg.value : ''));
  if (name === INDICATOR && second === 'TRUE') return { tex: `[${words(first)}]`, text: `[${first}]` };
  if (name === INDICATOR)
    return { tex: `[${words(first)}=${words(second)}]`, text: `[${first} = ${second}]` };
  if (name === CONTRAST) return { tex: `${words(first)}[${words(second)}]`, text: `${first}[${second}]` };
  const pieces = args.map((arg) => expressionPiece(arg));
  if (name === ORTHOGONAL)
    return { tex: `P_{${pieces[1].tex}}(${pieces[0].tex})`, text: `P${pieces[1].text}(${pieces[0].text})` };
  const inside = bracketed({
    tex: pieces.map(({ tex }) => tex).join(',\\,'),
    text: pieces.map(({ text }) => text).join(', '),
  });
  if (name === 'sqrt') return { tex: `\\sqrt{${pieces[0].tex}}`, text: name + inside.text };
  const shown = name.replace(/^log(10|2)$/, 'log}_{$1');
  return { tex: `\\mathrm{${shown}}\\mathopen{}${inside.tex}`, text: name + inside.text };
}

const isSum = (node: Expression): boolean => node.type === 'binary' && '+-'.includes(node.operator);

function operand(expression: Expression, needsBrackets = isSum): Piece {
  const piece = expressionPiece(expression);
  return needsBrackets(unwrapped(expression)) ? bracketed(piece) : piece;
}

function expressionPiece(expression: Expression): Piece {
  const node = unwrapped(expression);
  if (node.type === 'number') return node.name === PI ? { tex: '\\pi ', text: 'π' } : numberPiece(node.value);
  const hinge = readHinge(node);
  if (hinge) {
    // A knot such as log(20) is exact as it is written.
    const written = node.type === 'call' && node.args[1].value;
    const knot = written && written.type === 'call' ? written : literal(hinge.knot);
    const past = binary(hinge.of, '-', knot);
    return expressionPiece(call('max', knot.type === 'call' ? past : tidied(past), literal(0)));
  }
  if (node.type === 'call')
    return callPiece(
      node.name,
      node.args.map(({ value }) =>
        value.type === 'unary' && value.operator === '-' && value.inner.type === 'number'
          ? literal(-value.inner.value)
          : value,
      ),
    );
  if (node.type !== 'binary' || !'+-*/^'.includes(node.operator)) {
    const text = printExpression(node, (name) => name);
    return node.type === 'column' ? { tex: words(text), text } : bracketed({ tex: words(text), text });
  }
  const { operator, left, right } = node;
  const isCompound = ({ type }: Expression): boolean => type === 'binary';
  if (operator === '^') {
    const [base, power] = [operand(left, isCompound), operand(right, isCompound)];
    const text = /^\d+$/.test(power.text) ? superscript(Number(power.text)) : `^${power.text}`;
    return { tex: `{${base.tex}}^{${power.tex}}`, text: base.text + text };
  }
  if (operator === '/')
    return {
      tex: `\\dfrac{${expressionPiece(left).tex}}{${expressionPiece(right).tex}}`,
      text: `${operand(left).text}/${operand(right, isCompound).text}`,
    };
  const [a, b] = [operator === '*' ? operand(left) : expressionPiece(left), operand(right)];
  const [tex, text] = operator === '*' ? ['\\cdot ', '·'] : [operator, operator === '+' ? '+' : '−'];
  return { tex: a.tex + tex + b.tex, text: `${a.text} ${text} ${b.text}` };
}

/** With x − (−3) as x + 3, and x − 0 as x. */
const tidied = (expression: Expression): Expression =>
  rewrite(expression, (node) => {
    if (node.type !== 'binary' || node.operator !== '-' || !(constantValue(node.right) <= 0)) return node;
    return constantValue(node.right)
      ? binary(node.left, '+', literal(-constantValue(node.right)))
      : node.left;
  });

function monomialPiece({ powers, weight }: Monomial, isFirst: boolean): Piece {
  const factors = powers.map(({ of, power }) =>
    operand(tidied(power > 1 ? binary(of, '^', literal(power)) : of)),
  );
  const sign = weight < 0 ? '-' : isFirst ? '' : '+';
  const tex = factors.map((factor) => factor.tex);
  const text = factors.map((factor) => factor.text);
  const needsDot = /^\d/.test(text[0] ?? '') || /^\\dfrac/.test(tex[0] ?? '');
  const signText = (sign === '-' ? '−' : sign) + (isFirst ? '' : ' ');
  // As an offset is.
  if (Math.abs(weight) === 1 && factors.length && !isFirst)
    return { tex: sign + tex.join('\\cdot '), text: signText + text.join(' · ') };
  const size = numberPiece(Math.abs(weight));
  return {
    tex: `${isFirst ? `={${sign}${size.tex}}` : sign + size.tex}${tex.length ? (needsDot ? '\\cdot ' : '\\,') : ''}${tex.join('\\cdot ')}`,
    text: `${isFirst ? '= ' : ''}${signText}${size.text} ${needsDot ? '· ' : ''}${text.join(' · ')}`,
  };
}

/** Every number is set in full: rounding comes first. */
export function equationBlock(
  title: string,
  { link, plan: { labels } }: Fit,
  monomials: readonly Monomial[],
): EquationBlock {
  // The link of a mean is made of labels already.
  const response = link.curve ? link.expression : relabelled(link.expression, labels);
  const shown = monomials
    .filter(({ weight }) => weight)
    .map(({ weight, powers }) => ({
      weight,
      powers: powers.map((power) => ({ ...power, of: relabelled(power.of, labels) })),
    }));
  const right = (shown.length ? shown : [{ powers: [], weight: 0 }]).slice(0, MOST_PIECES);
  const left = {
    tex: `\\widehat{${expressionPiece(response).tex}}`,
    text: `fitted ${variableLabel(response)}`,
  };
  const more = `… (${counted(shown.length - right.length, 'more term')})`;
  const ending = shown.length > right.length ? [{ tex: `+${words(more)}`, text: `+ ${more}` }] : [];
  return {
    type: 'equation',
    title,
    pieces: [left, ...right.map((monomial, k) => monomialPiece(monomial, !k)), ...ending],
  };
}

/** A piece for each term of a sum, so that lines can break between them. */
function summands(node: Expression): Piece[] {
  if (node.type !== 'binary' || !isSum(node)) return [expressionPiece(node)];
  const { tex, text } = operand(node.right);
  const sign = node.operator === '+' ? '+' : '−';
  return [...summands(node.left), { tex: node.operator + tex, text: `${sign} ${text}` }];
}

/** Such as coded(x) = (x − 50)/10. */
export function definitionPieces({ name, value }: Definition, isLast: boolean, labels: Labels): Piece[] {
  const left = expressionPiece(relabelled(name, labels));
  const [first, ...rest] = summands(tidied(relabelled(value, labels)));
  const pieces = [{ tex: `${left.tex}=${first.tex}`, text: `${left.text} = ${first.text}` }, ...rest];
  const { tex, text } = pieces[pieces.length - 1];
  return isLast ? pieces : pieces.with(-1, { tex: `${tex};\\quad`, text: `${text};` });
}
