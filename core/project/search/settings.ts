import { z } from 'zod';

export const searchSettingsSchema = z.object({});
