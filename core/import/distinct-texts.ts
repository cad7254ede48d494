import { HashSlots, hashOfText } from './hash-slots';
import { checkTextCount } from './limits';

/** Numbers a column's texts in the order that they first come. */
export class DistinctTexts {
  readonly texts: string[] = [];
  private readonly slots = new HashSlots();

  /** A reader that has hashed the bytes may give that `hash`, and must then do so for every text. */
  codeOf(text: string, hash = hashOfText(text)): number {
    const { texts, slots } = this;
    for (let code = slots.find(hash); code >= 0; code = slots.findNext(hash))
      if (texts[code] === text) return code;
    checkTextCount(texts.push(text));
    return slots.add(hash);
  }
}
