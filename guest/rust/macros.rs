//! The attribute `#[circuit]`. It has no dependencies, so that a bare `rustc` builds it.
//!
//! Rust's ABI is not specified, so assigner never calls the marked function itself. The attribute
//! adds a wrapper, which takes a pointer to each argument and then one to the result, and whose
//! debug information has their types. A static holds the wrapper beside the names and the marks.
//! `src/front/llvm/rust_marks.c` reads it.

extern crate proc_macro;

use proc_macro::{Delimiter, Group, Ident, Literal, Punct, Spacing, Span, TokenStream, TokenTree};

const PRIVATE: &str = "private_input";
const LINT_LEVELS: [&str; 5] = ["allow", "expect", "warn", "deny", "forbid"];

/// Marks a function as a circuit. Its parameters are public, except those marked
/// `#[private_input]`.
#[proc_macro_attribute]
pub fn circuit(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let mut tokens = flattened(item.clone());
    let entry = read_function(&mut tokens).and_then(|entry| match arguments.into_iter().next() {
        Some(argument) => Err(Error(argument.span(), "#[circuit] takes no arguments")),
        None => Ok(entry),
    });
    match entry {
        Ok(entry) => own_frame(&tokens)
            .into_iter()
            .chain(tokens)
            .chain(registration(&entry))
            .collect(),
        Err(error) => error.into_tokens().into_iter().chain(item).collect(),
    }
}

/// Messages and profiles hide the wrapper, so the function should not be inlined there.
fn own_frame(mut tokens: &[TokenTree]) -> TokenStream {
    while let Some(attribute) = leading_attribute(tokens) {
        if attribute
            .first()
            .is_some_and(|word| is_word(word, "inline"))
        {
            return TokenStream::new();
        }
        tokens = &tokens[2..];
    }
    "#[inline(never)]".parse().expect("the attribute is Rust")
}

struct Error(Span, &'static str);

impl Error {
    fn into_tokens(self) -> TokenStream {
        let Error(span, message) = self;
        let message = TokenTree::from(Literal::string(message));
        let call: [TokenTree; 3] = [
            Ident::new("compile_error", span).into(),
            Punct::new('!', Spacing::Alone).into(),
            Group::new(Delimiter::Brace, message.into()).into(),
        ];
        call.into_iter()
            .map(|mut token| {
                token.set_span(span);
                token
            })
            .collect()
    }
}

struct Parameter {
    name: Option<String>,
    is_private: bool,
}

struct Entry {
    name: Ident,
    parameters: Vec<Parameter>,
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if plain_name(ident) == word)
}

fn is_keyword(token: &TokenTree, keyword: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident.to_string() == keyword)
}

fn is_symbol(token: &TokenTree, symbol: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == symbol)
}

fn plain_name(ident: &Ident) -> String {
    ident.to_string().trim_start_matches("r#").to_string()
}

/// Without the invisible groups that `macro_rules!` puts around what it substitutes.
fn flattened(stream: TokenStream) -> Vec<TokenTree> {
    let is_block = |group: &Group| {
        matches!(group.stream().into_iter().next(),
                 Some(TokenTree::Group(inner)) if inner.delimiter() == Delimiter::Brace)
    };
    stream
        .into_iter()
        .flat_map(|token| match token {
            TokenTree::Group(group)
                if group.delimiter() == Delimiter::None && !is_block(&group) =>
            {
                flattened(group.stream())
            }
            other => vec![other],
        })
        .collect()
}

fn find_keyword(tokens: &[TokenTree], keyword: &str) -> Option<Span> {
    tokens.iter().find_map(|token| match token {
        TokenTree::Group(group) => find_keyword(&flattened(group.stream()), keyword),
        _ => is_keyword(token, keyword).then(|| token.span()),
    })
}

/// The first of the tokens outside all angle brackets that passes the test.
fn position_outside(tokens: &[TokenTree], test: impl Fn(&TokenTree) -> bool) -> Option<usize> {
    let mut depth = 0usize;
    for (i, token) in tokens.iter().enumerate() {
        if depth == 0 && test(token) {
            return Some(i);
        }
        let ends_arrow = i > 0 && is_symbol(&tokens[i - 1], '-');
        if is_symbol(token, '<') {
            depth += 1;
        } else if is_symbol(token, '>') && !ends_arrow {
            depth = depth.saturating_sub(1);
        }
    }
    None
}

/// Each item keeps its comma.
fn list_items(mut tokens: &[TokenTree]) -> Vec<&[TokenTree]> {
    let mut items = Vec::new();
    while !tokens.is_empty() {
        let comma = position_outside(tokens, |token| is_symbol(token, ','));
        let (item, rest) = tokens.split_at(comma.map_or(tokens.len(), |at| at + 1));
        items.push(item);
        tokens = rest;
    }
    items
}

/// What is between the brackets of the attribute that the tokens start with.
fn leading_attribute(tokens: &[TokenTree]) -> Option<Vec<TokenTree>> {
    match tokens {
        [hash, TokenTree::Group(group), ..] if is_symbol(hash, '#') => {
            Some(flattened(group.stream()))
        }
        _ => None,
    }
}

/// A pattern has a name if it binds the whole argument, or all that it refers to.
fn pattern_name(tokens: &[TokenTree]) -> Option<String> {
    let is_mode =
        |t: &&TokenTree| is_keyword(t, "mut") || is_keyword(t, "ref") || is_symbol(t, '&');
    let rest: Vec<_> = tokens.iter().skip_while(is_mode).take(3).collect();
    match rest[..] {
        [_, TokenTree::Punct(first), second]
            if first.spacing() == Spacing::Joint && is_symbol(second, ':') =>
        {
            None
        }
        [TokenTree::Ident(name), next, ..] if is_symbol(next, ':') || is_symbol(next, '@') => {
            Some(plain_name(name)).filter(|name| name != "_")
        }
        _ => None,
    }
}

/// Adds the parameter's tokens to `kept`, without its mark.
fn read_parameter(mut tokens: &[TokenTree], kept: &mut Vec<TokenTree>) -> Result<Parameter, Error> {
    let mut is_private = false;
    while let Some(attribute) = leading_attribute(tokens) {
        match &attribute[..] {
            [word] if is_word(word, PRIVATE) => is_private = true,
            [word, ..] if LINT_LEVELS.iter().any(|level| is_word(word, level)) => {
                kept.extend_from_slice(&tokens[..2]);
            }
            _ => {
                return Err(Error(
                    tokens[1].span(),
                    "a circuit's parameter takes only #[private_input], with no arguments and no \
                     condition, and lint levels such as #[allow(...)]",
                ));
            }
        }
        tokens = &tokens[2..];
    }
    kept.extend_from_slice(tokens);
    let tokens = flattened(tokens.iter().cloned().collect());
    let pattern = tokens.split(|token| is_symbol(token, ':')).next();
    let receiver = pattern
        .and_then(<[_]>::last)
        .filter(|last| is_keyword(last, "self"));
    let is_bare = !tokens.iter().any(|token| is_symbol(token, ':'));
    if is_bare || (receiver.is_some() && pattern_name(&tokens).is_some()) {
        return Err(not_free(
            tokens.first().map_or_else(Span::call_site, TokenTree::span),
        ));
    }
    if let Some(span) = find_keyword(&tokens, "impl") {
        return Err(generic(span));
    }
    Ok(Parameter {
        name: pattern_name(&tokens),
        is_private,
    })
}

fn not_free(span: Span) -> Error {
    Error(
        span,
        "a circuit cannot be a method; mark a free function that calls it",
    )
}

fn generic(span: Span) -> Error {
    Error(
        span,
        "a circuit cannot be generic, except over lifetimes; mark a function that calls one instance",
    )
}

/// The second attribute would find no marks, and make every parameter public.
fn refuse_second_mark(mut tokens: &[TokenTree]) -> Result<(), Error> {
    while let Some(attribute) = leading_attribute(tokens) {
        let path = attribute
            .iter()
            .take_while(|token| !matches!(token, TokenTree::Group(_)));
        match path.last() {
            Some(word) if is_word(word, "circuit") => {
                return Err(Error(
                    word.span(),
                    "this function is already marked #[circuit]",
                ));
            }
            Some(word) if is_word(word, PRIVATE) => {
                return Err(Error(word.span(), "#[private_input] goes on a parameter"));
            }
            _ => tokens = &tokens[2..],
        }
    }
    Ok(())
}

/// Takes the marks out of the function's tokens.
fn read_function(tokens: &mut [TokenTree]) -> Result<Entry, Error> {
    let no_function = || {
        Error(
            Span::call_site(),
            "#[circuit] goes on a function with a body",
        )
    };
    let at = tokens
        .iter()
        .position(|token| is_keyword(token, "fn"))
        .ok_or_else(no_function)?;
    let (Some(TokenTree::Ident(name)), Some(TokenTree::Group(_))) =
        (tokens.get(at + 1).cloned(), tokens.last())
    else {
        return Err(no_function());
    };
    refuse_second_mark(tokens)?;
    if let Some(word) = tokens[..at].iter().find(|token| is_keyword(token, "async")) {
        return Err(Error(word.span(), "a circuit cannot be async"));
    }
    let body = tokens.len() - 1;
    if let Some(span) = find_keyword(&tokens[at..body], "Self") {
        return Err(not_free(span));
    }
    let signature = &mut tokens[at + 2..];
    let list = position_outside(signature, |token| matches!(token, TokenTree::Group(_)));
    let list = list.ok_or_else(no_function)?;
    if let [_, generics @ .., _] = &signature[..list] {
        if let Some(item) = list_items(generics)
            .iter()
            .find(|item| !is_symbol(&item[0], '\''))
        {
            return Err(generic(item[0].span()));
        }
    }
    let TokenTree::Group(written) = &signature[list] else {
        return Err(no_function());
    };
    let mut kept = Vec::new();
    let parameters = list_items(&written.stream().into_iter().collect::<Vec<_>>())
        .into_iter()
        .map(|parameter| read_parameter(parameter, &mut kept))
        .collect::<Result<_, _>>()?;
    let mut stripped = Group::new(Delimiter::Parenthesis, kept.into_iter().collect());
    stripped.set_span(written.span());
    signature[list] = stripped.into();
    Ok(Entry { name, parameters })
}

/// Lines: the format's name, the function's, and one for each parameter. A pattern without a name
/// goes by its position, as a tuple's field does.
fn description(entry: &Entry) -> String {
    let mut text = format!("assigner circuit 1\n{}\n", plain_name(&entry.name));
    for (position, parameter) in entry.parameters.iter().enumerate() {
        let mark = if parameter.is_private {
            "private"
        } else {
            "public"
        };
        let name = parameter
            .name
            .clone()
            .unwrap_or_else(|| position.to_string());
        text += &format!("{mark} {name}\n");
    }
    text
}

/// The types are inferred from a call of the function, so none is parsed or spelled again.
///
/// The closure's volatile read makes each wrapper's code unique. An optimiser may otherwise merge
/// two wrappers whose types differ only in debug information.
fn registration(entry: &Entry) -> TokenStream {
    let each = |pattern: &str| -> String {
        (0..entry.parameters.len())
            .map(|i| pattern.replace('#', &i.to_string()) + ",")
            .collect()
    };
    let (types, values) = (each("A#"), each("__assigner_#"));
    let (pointers, reads) = (each("__assigner_#: *mut A#"), each("__assigner_#.read()"));
    let pointer_types = each("*mut A#");
    let description = description(entry);
    let (size, bytes) = (
        description.len(),
        Literal::byte_string(description.as_bytes()),
    );
    let generics =
        format!("{types} R, F: ::core::marker::Copy + ::core::ops::FnOnce({types}) -> R");
    let code = format!(
        r#"const _: () = {{
            unsafe extern "C" fn __assigner_wrapper<{generics}>({pointers} __assigner_r: *mut R) {{
                unsafe {{ __assigner_r.write(::core::mem::zeroed::<F>()({reads})) }}
            }}
            const fn __assigner_erase<{generics}>(_: F) -> unsafe extern "C" fn() {{
                let __assigner_w: unsafe extern "C" fn({pointer_types} *mut R) =
                    __assigner_wrapper::<{types} R, F>;
                unsafe {{ ::core::mem::transmute(__assigner_w) }}
            }}
            #[repr(C)]
            struct __AssignerEntry(unsafe extern "C" fn(), [::core::primitive::u8; {size}]);
            #[used]
            static __ASSIGNER_ENTRY: __AssignerEntry = __AssignerEntry(
                __assigner_erase(|{values}| unsafe {{
                    ::core::ptr::read_volatile(&__ASSIGNER_ENTRY.1[0]);
                    __assigner_function({values})
                }}),
                *{bytes},
            );
        }};"#
    );
    with_function(code.parse().expect("the wrapper is Rust"), &entry.name)
}

/// Puts the function's own token in, which resolves wherever its definition does.
fn with_function(code: TokenStream, name: &Ident) -> TokenStream {
    code.into_iter()
        .map(|token| match token {
            TokenTree::Group(group) => {
                Group::new(group.delimiter(), with_function(group.stream(), name)).into()
            }
            _ if is_word(&token, "__assigner_function") => name.clone().into(),
            _ => token,
        })
        .collect()
}
