// The grammar of DML. Parsing is part of every start-up, so all decisions but two (`else`, and a named argument)
// need one token of look-ahead and compile to a plain switch. Three things keep it so:
//   - an expression is a flat chain, which ExpressionBuilder groups by Precedence;
//   - Tokens turns the `[` of an assignment's left side into TARGET_BRACKET, since only the `=` after the
//     brackets tells `x = a  [b, c] = f()` from `x = a[b, c]`;
//   - forms that are wrong in a way that can be explained are accepted here and refused by the builders.
grammar Dml;

tokens { TARGET_BRACKET }

script: statements+=statement* EOF;

statement
    : IF '(' condition=expression end=')' whenTrue=body (ELSE whenFalse=body)?                  # If
    | WHILE '(' condition=expression end=')' body                                               # While
    | (FOR | PARFOR) '(' variable=NAME IN range (',' parameters+=loopParameter)* end=')' body   # For
    | SOURCE '(' path=STRING ')' AS alias=NAME ';'*                                             # Import
    | SETWD '(' path=STRING ')' ';'*                                                            # Setwd
    | TARGET_BRACKET targets+=target (',' targets+=target)* end=']' ('=' | '<-') expression ';'* # MultiAssign
    | target (arguments | operator=('=' | '<-' | '+=') (function | expression)) ';'*            # Simple
    ;

body: statements+=statement | block ';'*;
block: '{' statements+=statement* '}';
target: NAME (('[' | TARGET_BRACKET) subscripts ']')?;
loopParameter: NAME '=' expression;

function
    : FUNCTION '(' (parameters+=parameter (',' parameters+=parameter)*)? ')'
      (RETURN '(' (results+=parameter (',' results+=parameter)*)? ')')?
      block
    ;
parameter: type NAME ('=' expression)?;
type: VALUE_TYPE | NAME ('[' VALUE_TYPE ']')?;

expression: operands+=operand (operators+=(OPERATOR | SIGN) operands+=operand)*;
operand
    : prefixes+=(SIGN | NOT)*
      ( atom=(INT | DOUBLE | STRING | BOOLEAN | ARGUMENT)
      | atom=NAME (arguments | '[' subscripts ']')?
      | atom=IFDEF '(' ARGUMENT ',' expression ')'
      | atom='(' expression ')'
      )
    ;

arguments: '(' (items+=argument (',' items+=argument)*)? ')';
argument: (NAME '=')? (expression | list);
list: '[' (items+=expression (',' items+=expression)*)? ']';
subscripts: rows=range? (',' cols=range?)?;
range: from=expression (':' to=expression)?;

IF: 'if';
ELSE: 'else';
WHILE: 'while';
FOR: 'for';
PARFOR: 'parfor';
IN: 'in';
FUNCTION: 'function';
RETURN: 'return';
SOURCE: 'source';
AS: 'as';
SETWD: 'setwd';
IFDEF: 'ifdef';
BOOLEAN: 'TRUE' | 'FALSE';
VALUE_TYPE: [iI] 'nt' 'eger'? | [dD] 'ouble' | [sS] 'tring' | [bB] 'oolean' | [uU] 'nknown';
UNSUPPORTED: 'externalFunction' | 'implemented';

// Tokens allows a dot only in the few names that have one.
NAME: WORD ('::' WORD)? ('.' WORD)*;
ARGUMENT: '$' ([0-9]+ | WORD);
INT: [0-9]+;
DOUBLE: ([0-9]+ ('.' [0-9]*)? | '.' [0-9]+) ([eE] [+-]? [0-9]+)?;
STRING: '"' ('\\' . | ~["\\])* '"' | '\'' ('\\' . | ~['\\])* '\'';

OPERATOR: [*/^] | '%' [*/]? '%' | [<>] '='? | [=!] '=' | '&' '&'? | '|' '|'?;
SIGN: [+-];
NOT: '!';
ASSIGN: '=';
ARROW: '<-';
ADD_ASSIGN: '+=';
OPEN_PAREN: '(';
CLOSE_PAREN: ')';
OPEN_BRACKET: '[';
CLOSE_BRACKET: ']';
OPEN_BRACE: '{';
CLOSE_BRACE: '}';
COMMA: ',';
COLON: ':';
SEMICOLON: ';';

SPACE: ('.'? [ \t\f\n]+ | '#' ~'\n'*) -> skip;
COMMENT: '/*' .*? '*/' -> skip;
UNCLOSED_COMMENT: '/*';
STRAY: .;

fragment WORD: [a-zA-Z] [a-zA-Z0-9_]*;
