// R's expression grammar and precedence. Every node keeps its offsets, so that errors can point at the text.
{{
  const chain = (head, tail) =>
    tail.reduce(
      (left, [operator, right]) => ({
        type: 'binary', operator, left, right, span: { start: left.span.start, end: right.span.end },
      }),
      head,
    );
}}
{
  const node = (fields) => ({ ...fields, span: { start: range().start, end: range().end } });
}

Formula
  = _ kind:Word _ "(" sides:Sides settings:("," _ @Setting _)* ")" _ { return { ...sides, kind: { ...kind, settings } }; }
  / Sides
Sides = _ response:Or? _ "~" _ right:Or? _ { return { response, right }; }
Setting = word:Word _ "=" !"=" _ value:Or { return { ...word, value }; }
Word = name:Name { return node({ name }); }
Arithmetic = _ @Or _

Or = head:And tail:(_ @("|" "|"? { return '|'; }) _ @And)* { return chain(head, tail); }
And = head:Not tail:(_ @("&" "&"? { return '&'; }) _ @Not)* { return chain(head, tail); }
Not = "!" _ inner:Not { return node({ type: 'unary', operator: '!', inner }); } / Comparison
Comparison = head:Sum tail:(_ @("<=" / ">=" / "==" / "!=" / "<" / ">") _ @Sum)|0..1| { return chain(head, tail); }
Sum = head:Product tail:(_ @Sign _ @Product)* { return chain(head, tail); }
Product = head:Within tail:(_ @([*×] !"*" { return '*'; } / "/") _ @Within)* { return chain(head, tail); }
Within = head:Interaction tail:(_ @"%in%" _ @Interaction)* { return chain(head, tail); }
Interaction = head:Signed tail:(_ @":" _ @Signed)* { return chain(head, tail); }
Signed = operator:Sign _ inner:Signed { return node({ type: 'unary', operator, inner }); } / Power
Power = head:Primary tail:(_ @(("^" / "**") { return '^'; }) _ @Signed)|0..1| { return chain(head, tail); }
Sign = "+" / [-−] { return '-'; }

Primary
  = Number
  / "(" _ inner:Or _ ")" { return node({ type: 'group', inner }); }
  / '"' value:([^"\\] / "\\" @.)* '"' { return node({ type: 'text', value: value.join('') }); }
  / "'" value:([^'\\] / "\\" @.)* "'" { return node({ type: 'text', value: value.join('') }); }
  / "`" name:([^`\\] / "\\" @.)+ "`" { return node({ type: 'column', name: name.join('') }); }
  / name:Name args:(_ "(" _ @Argument|.., _ "," _| _ ")")? {
      if (args) return node({ type: 'call', name, args });
      if (name === 'TRUE' || name === 'FALSE') return node({ type: 'logical', value: name === 'TRUE' });
      return node(name === '.' ? { type: 'dot' } : { type: 'column', name });
    }

Argument = name:(@Name _ "=" !"=" _)? value:Or { return name ? { name, value } : { value }; }

Number = ([0-9]+ ("." [0-9]*)? / "." [0-9]+) ([eE] [-+]? [0-9]+)? !NamePart {
  return node({ type: 'number', value: Number(text()) });
}
Name = $(("." ![0-9] / [\p{L}]u) NamePart*)
NamePart = [\p{L}\p{M}0-9._]u
_ = [ \t\r\n\u00a0]*
