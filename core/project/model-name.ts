import { peelPower } from '../design/response';
import { columnRef, type Expression, nodesOf, rewrite, unwrapped } from '../formula/expression';
import { kindLabel } from '../formula/kind';
import { variableLabel } from '../formula/label';
import { parseFormula } from '../formula/parse';
import { printExpression } from '../formula/print';
import { unlessRefused } from '../notice/notice';
import { weightsText } from '../results/wording';
import { remember } from '../runtime/remember';
import { type Model, responseInputs } from './model';

function responsePrefix(response: Expression): string {
  const node = unwrapped(response);
  if (node.type === 'column') return '';
  const isSimple =
    node.type === 'call' && node.args.length === 1 && node.args[0].value.type === 'column' && peelPower(node);
  return `${isSimple ? node.name : variableLabel(node)}: `;
}

const hasTransform = (terms: Expression): boolean =>
  nodesOf(terms).some((node) => node.type === 'call' && peelPower(node));

/** With x² for I(x^2), as on the chips. */
const withPowersRaised = (terms: Expression): Expression =>
  rewrite(terms, (node) => {
    const inner = node.type === 'call' ? unwrapped(node) : undefined;
    const isPower = inner?.type === 'binary' && inner.operator === '^';
    return isPower && !variableLabel(node).includes('^') ? columnRef(variableLabel(node)) : node;
  });

const LONGEST_TERMS = 90;

const termsText = ({ right }: ReturnType<typeof parseFormula>): string =>
  right ? printExpression(withPowersRaised(right), (name) => name) : '1';

/** Whether a model's name gives its whole formula. */
export function isNamedInFull({ name, spec }: Model): boolean {
  const parsed = unlessRefused(() => parseFormula(spec.formula));
  return name === undefined && (!parsed || termsText(parsed).length <= LONGEST_TERMS);
}

function nameFromSpec({ id, spec }: Model, withResponse: boolean): string {
  const parsed = unlessRefused(() => parseFormula(spec.formula));
  if (!parsed) return spec.formula;
  const right = termsText(parsed);
  const prefix = responsePrefix(parsed.response);
  // "log: log(x)" would read as one transform said twice.
  const isSpeltOut = withResponse || (prefix && parsed.right && hasTransform(parsed.right));
  const kind = kindLabel(parsed.kind);
  const left = (kind && `${kind}: `) + (isSpeltOut ? `${variableLabel(parsed.response)} ~ ` : prefix);
  // Names fill sentences and table headers, so a long formula gives way to the model's number.
  if (right.length > LONGEST_TERMS)
    return `Model ${id} (${left}${right.slice(0, 20).replace(/ \+[^+]*$/, ' +')} …${weightsText(spec)})`;
  const terms = right === '1' && !withResponse ? 'mean only' : right === '.' ? 'all columns' : right;
  return left + terms + weightsText(spec);
}

function namesOf(models: readonly Model[]): string[] {
  const withResponse = new Set(models.map((model) => responseInputs(model).join())).size > 1;
  const uses = new Map<string, number>();
  return models.map((model) => {
    const name = model.name ?? nameFromSpec(model, withResponse);
    uses.set(name, (uses.get(name) ?? 0) + 1);
    return uses.get(name) === 1 ? name : `${name} (${uses.get(name)})`;
  });
}

/** The user's name for a model, or one such as "log: FUEL * BRAND" or "log(y) ~ log(x)". No two of `models` get the same. */
export function modelName(models: readonly Model[], model: Model): string {
  return (
    remember(namesOf, [models], () => namesOf(models))[models.findIndex(({ id }) => id === model.id)] ??
    model.name ??
    nameFromSpec(model, false)
  );
}

export const quotedName = ({ models }: { models: readonly Model[] }, model: Model): string =>
  `“${modelName(models, model)}”`;
