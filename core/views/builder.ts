import { z } from 'zod';
import { workingData } from '../project/working-data';
import { query } from './query';

export const builderQueries = {
  overview: query(z.object({}), (project) => ({
    rowCount: project.table.rowCount,
    columnCount: project.table.columns.length,
    rowsInUse: workingData(project).rows.length,
    modelCount: project.models.length,
  })),
};
