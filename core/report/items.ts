import { addressKey } from '../blocks/address';
import { type Exhibit, isExhibit } from '../blocks/addressed';
import { type Block, heading, noticeBlocks, sentence } from '../blocks/block';
import { attempt, InputError } from '../notice/notice';
import { listText, modelHandle } from '../notice/phrases';
import { columnIn } from '../project/explore/layout';
import { modelLabel, modelName } from '../project/model-name';
import type { Project } from '../project/project';
import type { ExhibitItem, Item } from '../project/report/items';
import { activeModel } from '../project/results';
import { resultsFor } from './results';
import { blocksOf } from './shown';

/** A blank line starts a paragraph. */
export const paragraphs = (text: string): Block[] =>
  text.split(/\n\s*\n/).flatMap((part) => (part.trim() ? [sentence(part.trim())] : []));

/** Today's data and models, under the choices that the item was added with. */
function asViewed(project: Project, { view }: ExhibitItem): Project {
  const { chosenModel, inference, questions, profile, aims, search, journal } = view;
  return {
    ...project,
    models: project.models.map((model) =>
      model.id === chosenModel && model.questions !== questions ? { ...model, questions } : model,
    ),
    activeModel: chosenModel,
    inference,
    aims,
    search,
    prediction: { ...project.prediction, profile },
    report: { ...project.report, journal },
  };
}

const deletedText = (ids: readonly number[]): string =>
  `${listText(ids.map(modelHandle))} ${ids.length > 1 ? 'have' : 'has'} been deleted.`;

/** Throws an InputError that says why it is not there. */
function exhibitOf(whole: Project, item: ExhibitItem): Exhibit {
  const { address, asked } = item;
  const owner = whole.models.find(({ id }) => id === address.model);
  if (address.model !== undefined && !owner)
    throw new InputError(`Its model ${deletedText([address.model])}`);
  const project = asViewed(whole, item);
  const model = activeModel(project);
  const result = resultsFor(project, model).find(({ id }) => id === address.result);
  const { names = [], size = 1 } = result?.pages?.(project) ?? {};
  // A change of terms can move a chart to another page.
  const column = address.about?.columns?.[0];
  const places = names.flatMap((name, k) =>
    column === undefined || name === column ? [k - (k % size)] : [],
  );
  const { medium = 'window' } = asked;
  for (const from of new Set([asked.from, ...places])) {
    const blocks = result ? blocksOf(project, result, { ...asked, medium, from, model }) : [];
    const found = blocks
      .filter(isExhibit)
      .find((block) => block.address && addressKey(block.address) === addressKey(address));
    if (found) return found;
    const refusal = blocks.find((block) => block.type === 'notice' && block.tone === 'error');
    if (refusal?.type === 'notice') throw new InputError(refusal.message);
  }
  if (asked.explore) for (const name of address.about?.columns ?? []) columnIn(project, { column: name });
  throw new InputError(
    `${owner ? modelName(whole.models, owner) : 'The project'} no longer has this ${address.type}.`,
  );
}

/** Its own title, with whose it is if there is another. */
export function usualCaption({ models }: Project, title: string, id?: number): string {
  const model = models.find((other) => other.id === id);
  if (!model || models.length === 1) return title;
  const label = modelLabel(models, model);
  return title === modelName(models, model) ? label : `${title} (${label})`;
}

/** Alone, a chart takes the whole width, and a row of figures needs a caption like any table. */
function standingAlone(block: Exhibit, captioned: (title: string) => string, isTyped: boolean): Exhibit {
  if (block.type === 'equation') return block;
  if (block.type === 'table') return { ...block, layout: undefined, actions: undefined };
  return {
    ...block,
    width: undefined,
    note: block.note ?? block.noteAlone ?? block.held,
    bareTitle: block.bareTitle && captioned(block.bareTitle),
    captioned: { ownTitle: block.title, ownBareTitle: block.bareTitle, isTyped },
  };
}

function exhibitBlocks(project: Project, item: ExhibitItem): Block[] {
  const caption = item.caption.trim();
  const found = attempt(() => exhibitOf(project, item));
  if (found instanceof InputError) {
    const message = `“${caption || item.title}” cannot be shown. ${found.message}`;
    return noticeBlocks([{ code: 'lost-item', message }]);
  }
  const captioned = (title: string): string => caption || usualCaption(project, title, item.address.model);
  const gone = item.asked.models?.filter((id) => !project.models.some((model) => model.id === id)) ?? [];
  return [
    {
      ...standingAlone(found, captioned, caption !== ''),
      title: captioned(found.title ?? 'Equation'),
      isItem: true,
    },
    ...noticeBlocks(
      gone.length && item.address.model === undefined
        ? [{ code: 'lost-model', message: deletedText(gone) }]
        : [],
    ),
  ];
}

/** An item without its comment, which the Report tab shows in a field. */
export function itemBody(project: Project, item: Item): Block[] {
  if (item.kind === 'exhibit') return exhibitBlocks(project, item);
  if (item.kind === 'paragraph') return paragraphs(item.text);
  return item.text.trim() ? [heading(2, item.text.trim())] : [];
}

export const itemBlocks = (project: Project, item: Item): Block[] => [
  ...itemBody(project, item),
  ...(item.kind === 'exhibit' ? paragraphs(item.comment) : []),
];

/** For the list of the report's contents. */
export function itemTitle(project: Project, item: Item): string {
  if (item.kind === 'exhibit')
    return item.caption.trim() || usualCaption(project, item.title, item.address.model);
  return item.text.trim().slice(0, 60) || `Empty ${item.kind}`;
}
