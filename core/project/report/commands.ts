import { z } from 'zod';
import { addressSchema } from '../../blocks/address';
import { InputError } from '../../notice/notice';
import { command } from '../command';
import { modelWithId } from '../model';
import type { Project } from '../project';
import { activeModel } from '../results';
import { changesTo } from '../schemas';
import { askedSchema, entryId, type ExhibitItem, type Item, itemSchema, textKindSchema } from './items';
import { journalSchema } from './journal';
import { type ReportSettings, reportSettingsSchema } from './settings';

const withReport = (project: Project, changes: Partial<ReportSettings>): Project => ({
  ...project,
  report: { ...project.report, ...changes },
});

const nextId = (items: readonly Item[]): number => items.reduce((most, { id }) => Math.max(most, id), 0) + 1;

function itemWithId({ report }: Project, id: number): Item {
  const item = report.items.find((other) => other.id === id);
  if (!item) throw new InputError('That item has been removed from the report.');
  return item;
}

function viewOf(project: Project, id?: number): ExhibitItem['view'] {
  const model = id === undefined ? activeModel(project) : modelWithId(project.models, id);
  return {
    chosenModel: model?.id ?? null,
    inference: project.inference,
    questions: model?.questions,
    profile: project.prediction.profile,
    aims: project.aims,
    search: project.search,
    journal: project.report.journal,
  };
}

const words = z.object({ caption: z.string(), comment: z.string(), text: z.string() }).partial();

export const reportCommands = {
  changeReport: command(
    'Change Report',
    changesTo(reportSettingsSchema.omit({ credit: true, items: true, journal: true })),
    (project, changes) => ({
      ...project,
      report: reportSettingsSchema.parse({ ...project.report, ...changes }),
    }),
  ),
  changeJournal: command('Change journal table', changesTo(journalSchema), (project, changes) =>
    withReport(project, { journal: journalSchema.parse({ ...project.report.journal, ...changes }) }),
  ),
  addToReport: command(
    'Add to report',
    words
      .omit({ text: true })
      .extend({ address: addressSchema, asked: askedSchema.prefault({}), title: z.string() }),
    (project, { caption = '', comment = '', ...exhibit }) => {
      // Without a heading, the first item would seem to belong to the section above it.
      const heading: Item = { id: 1, kind: 'heading', text: 'Selected results' };
      const items = project.report.items.length ? project.report.items : [heading];
      const view = viewOf(project, exhibit.address.model);
      const item: Item = { id: nextId(items), kind: 'exhibit', ...exhibit, view, caption, comment };
      return withReport(project, { items: [...items, item] });
    },
  ),
  /** At `place` among `sections`, which is the report's order as the page shows it. */
  addReportText: command(
    'Add text to report',
    z.object({ kind: textKindSchema, sections: reportSettingsSchema.shape.sections, place: z.int().min(0) }),
    (project, { kind, sections, place }) => {
      const item = { id: nextId(project.report.items), kind, text: '' };
      return withReport(project, {
        items: [...project.report.items, item],
        sections: sections.toSpliced(place, 0, { id: entryId(item), included: true }),
      });
    },
  ),
  changeReportItem: command('Edit report', words.extend({ id: z.int() }), (project, changes) => {
    const item = itemWithId(project, changes.id);
    const { items } = project.report;
    return withReport(project, {
      items: items.with(items.indexOf(item), itemSchema.parse({ ...item, ...changes })),
    });
  }),
  removeReportItem: command('Remove from report', z.object({ id: z.int() }), (project, { id }) => {
    const item = itemWithId(project, id);
    const { items, sections } = project.report;
    return withReport(project, {
      items: items.filter((other) => other !== item),
      sections: sections.filter((entry) => entry.id !== entryId(item)),
    });
  }),
};
