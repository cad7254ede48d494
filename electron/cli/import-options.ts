import { DATE_ORDERS, DECIMALS, DELIMITERS, type ImportSettings, KINDS } from '../../core/import/settings';
import { InputError } from '../../core/notice/notice';
import { oneOf, type Options, wholeNumber } from './options';

export function importSettings(options: Options): ImportSettings {
  const header = oneOf('header', options.header, ['yes', 'no']);
  return {
    sheet: options.sheet,
    range: options.range,
    encoding: options.encoding,
    delimiter: oneOf('delimiter', options.delimiter, DELIMITERS),
    decimal: oneOf('decimal', options.decimal, DECIMALS),
    dateOrder: oneOf('date-order', options['date-order'], DATE_ORDERS),
    skip: wholeNumber('skip', options.skip, 0),
    header: header && header === 'yes',
    keepNotes: options['keep-notes'],
    missing: options.missing,
    columns: options.kind?.map((text) => {
      const sign = text.lastIndexOf('=');
      if (sign < 0) throw new InputError(`--kind takes COLUMN=KIND, not ${text}.`);
      return { name: text.slice(0, sign), kind: oneOf('kind', text.slice(sign + 1), KINDS) };
    }),
  };
}
