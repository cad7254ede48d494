import { z } from 'zod';
import { command } from '../command';
import { reportSettingsSchema } from './settings';

const { title, notes, digits, paper, decimalMark, sections } = reportSettingsSchema.shape;

/** Without their defaults, which would reset whatever a change leaves out. */
const changesSchema = z
  .object({
    title: title.unwrap(),
    notes: notes.unwrap(),
    digits: digits.unwrap(),
    paper: paper.unwrap(),
    decimalMark: decimalMark.unwrap(),
    sections: sections.unwrap(),
  })
  .partial();

export const reportCommands = {
  changeReport: command('Change Report', changesSchema, (project, changes) => ({
    ...project,
    report: reportSettingsSchema.parse({ ...project.report, ...changes }),
  })),
};
