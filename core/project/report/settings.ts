import { z } from 'zod';

export const reportSettingsSchema = z.object({});
