import { command } from '../command';
import { changesTo } from '../schemas';
import { reportSettingsSchema } from './settings';

export const reportCommands = {
  changeReport: command(
    'Change Report',
    changesTo(reportSettingsSchema.omit({ credit: true })),
    (project, changes) => ({
      ...project,
      report: reportSettingsSchema.parse({ ...project.report, ...changes }),
    }),
  ),
};
