//! Runs operators. A form that one stream calls goes on a stack of its own, in place of recursion.

use std::collections::HashSet;

use super::cursor::Cursor;
use super::drawing::Drawing;
use super::marked::{Marked, is_hidden_layer};
use super::paths::Path;
use super::streams::{concatenate, skip_inline_image};
use super::text::{Pen, State};
use crate::read::pdf::file::{File, Lexer, Object, Token, unescape_name};
use crate::read::pdf::font::Fonts;
use crate::read::pdf::geometry::{Matrix, Rect};

const MOST_OPEN_FORMS: usize = 32;
/// A form with more curves may be text that was turned into outlines.
const MOST_IDLE_CURVES: usize = 200;
const MOST_SAVED_STATES: usize = 1024;
const MOST_OPERANDS: usize = 16 * 1024;
/// A page with more operators that are not ASCII is corrupt, or is still encrypted.
const MOST_NOISE: usize = 8;
const OPERATOR_WORK: usize = 24;
const BYTE_WORK: usize = 6;

/// What the pages of a file share.
#[derive(Default)]
pub struct Shared {
    pub fonts: Fonts,
    /// The numbers of the forms that drew no text, rule, image or outline of a word. A chart may call one for each of its points.
    idle_forms: HashSet<u32>,
}

/// A stream that is being run.
struct Call {
    content: Vec<u8>,
    position: usize,
    resources: Object,
    /// The object's number, if it is a form.
    form: Option<u32>,
    /// What to go back to when it ends.
    outer_state: State,
    outer_saved: usize,
    outer_marks: usize,
    outer_curves: usize,
}

pub struct Interpreter<'a> {
    pub drawing: Drawing,
    file: &'a File<'a>,
    shared: &'a mut Shared,
    /// What is drawn outside it is not seen.
    area: Rect,
    state: State,
    saved: Vec<State>,
    cursor: Cursor,
    path: Path,
    marked: Marked,
    /// How many strings, rules and images were drawn.
    marks: usize,
    /// How many operators were not ASCII.
    noise: usize,
}

impl<'a> Interpreter<'a> {
    pub fn new(file: &'a File<'a>, shared: &'a mut Shared, area: Rect) -> Self {
        Self {
            drawing: Drawing::default(),
            file,
            shared,
            area,
            state: State::default(),
            saved: Vec::new(),
            cursor: Cursor::at(Matrix::IDENTITY),
            path: Path::default(),
            marked: Marked::default(),
            marks: 0,
            noise: 0,
        }
    }

    /// Runs a page's contents or an annotation's appearance, which `matrix` puts on the page.
    pub fn run(&mut self, contents: &Object, resources: Object, matrix: Matrix) {
        self.marked = Marked::default();
        let mut calls = vec![self.call(contents, resources, matrix, &[])];
        while let Some(call) = calls.last_mut() {
            match self.run_to_form(call) {
                Some(form) => {
                    let inner = self.call_form(&form, &calls);
                    calls.extend(inner);
                }
                None => self.end_call(&mut calls),
            }
        }
    }

    fn call(&mut self, contents: &Object, resources: Object, matrix: Matrix, open: &[Call]) -> Call {
        let used: usize = open.iter().map(|call| call.content.len()).sum();
        let (content, is_damaged) =
            concatenate(self.file, contents, self.file.budget.content_bytes.saturating_sub(used));
        self.file.budget.work.record(BYTE_WORK * content.len());
        self.drawing.is_damaged |= is_damaged;
        let outer_state = self.state.clone();
        self.state.matrix = matrix.then(self.state.matrix);
        Call {
            content,
            position: 0,
            resources,
            form: None,
            outer_state,
            outer_saved: self.saved.len(),
            outer_marks: self.marks,
            outer_curves: self.drawing.curves,
        }
    }

    fn call_form(&mut self, form: &Object, open: &[Call]) -> Option<Call> {
        let Object::Stream(stream) = form else { return None };
        let number = stream.id.number;
        if self.shared.idle_forms.contains(&number) || open.iter().any(|call| call.form == Some(number)) {
            return None;
        }
        if open.len() > MOST_OPEN_FORMS {
            self.file.budget.mark_exceeded();
            return None;
        }
        let resources =
            if form.has("Resources") { self.file.get(form, "Resources") } else { open.last()?.resources.clone() };
        let matrix = Matrix::from_numbers(&self.file.numbers(&self.file.get(form, "Matrix"), 6));
        Some(Call { form: Some(number), ..self.call(form, resources, matrix.unwrap_or(Matrix::IDENTITY), open) })
    }

    fn end_call(&mut self, calls: &mut Vec<Call>) {
        let Some(call) = calls.pop() else { return };
        let is_idle = self.marks == call.outer_marks
            && self.drawing.curves - call.outer_curves <= MOST_IDLE_CURVES
            && !self.drawing.is_damaged;
        self.shared.idle_forms.extend(call.form.filter(|_| is_idle));
        self.saved.truncate(call.outer_saved);
        self.state = call.outer_state;
    }

    /// Runs `call` until it ends, or calls the form that is returned.
    fn run_to_form(&mut self, call: &mut Call) -> Option<Object> {
        let mut lexer = Lexer::new(&call.content, call.position);
        let mut operands = Vec::new();
        loop {
            let operator = match lexer.next()? {
                Token::Keyword(operator) => operator,
                operand if operands.len() < MOST_OPERANDS => {
                    operands.push(operand);
                    continue;
                }
                _ => {
                    self.file.budget.mark_exceeded();
                    continue;
                }
            };
            self.file.budget.work.spend(OPERATOR_WORK)?;
            call.position = lexer.position;
            match (operator, operands.as_slice()) {
                (b"Do", &[.., Token::Name(name)]) => {
                    let all = self.file.get(&call.resources, "XObject");
                    let reference = all.raw(unescape_name(name));
                    let object = self.file.resolve(reference);
                    self.drawing.is_damaged |= object.is_null() && !reference.is_null();
                    match self.file.get(&object, "Subtype").name() {
                        _ if is_hidden_layer(object.raw("OC"), self.file) => {}
                        b"Form" => return Some(object),
                        b"Image" => self.draw_image(),
                        _ => {}
                    }
                }
                (b"BI", _) => {
                    skip_inline_image(&mut lexer);
                    self.draw_image();
                }
                (b"Q", _) if self.saved.len() > call.outer_saved => self.state = self.saved.pop()?,
                _ if !operator.is_ascii() => {
                    self.noise += 1;
                    self.drawing.is_damaged |= self.noise > MOST_NOISE;
                }
                // Random bytes spell these often, and hardly ever set a font.
                (b"'" | b"\"", _) if self.state.font.is_none() => {}
                _ => self.execute(operator, &operands, &call.resources),
            }
            operands.clear();
        }
    }

    fn resource(&self, resources: &Object, kind: &str, name: &[u8]) -> Object {
        self.file.get(&self.file.get(resources, kind), unescape_name(name))
    }

    fn draw_image(&mut self) {
        self.marks += 1;
        self.drawing.image_area += self.state.matrix.area();
    }

    fn execute(&mut self, operator: &[u8], operands: &[Token], resources: &Object) {
        let mut buffer = [0.0; 6];
        let last = &operands[operands.len().saturating_sub(buffer.len())..];
        for (number, operand) in buffer.iter_mut().zip(last) {
            *number = operand.number().unwrap_or(0.0);
        }
        let numbers = &buffer[..last.len()];
        match (operator, numbers) {
            (b"q", _) if self.saved.len() < MOST_SAVED_STATES => self.saved.push(self.state.clone()),
            (b"cm", [_, _, _, _, _, _]) => self.state.matrix = Matrix(buffer).then(self.state.matrix),
            (b"Tf", &[.., _, size]) => {
                let Token::Name(name) = operands[operands.len() - 2] else { return };
                self.set_font(name, self.resource(resources, "Font", name), size);
            }
            (b"gs", _) => self.set_parameters(operands, resources),
            (b"TJ", _) => self.show(operands),
            (b"Tj" | b"'" | b"\"", [.., _]) => {
                if let (b"\"", &[.., word, character, _]) = (operator, numbers) {
                    self.state.word_spacing = word;
                    self.state.character_spacing = character;
                }
                if operator != b"Tj" {
                    self.cursor.next_line(&self.state);
                }
                self.show(&operands[operands.len() - 1..]);
            }
            (b"BMC" | b"BDC", _) => self.marked.start(operands, resources, &self.drawing, self.file),
            (b"EMC", _) => self.marked.end(&mut self.drawing, self.file.budget),
            ([b'T', _] | b"BT", _) => self.cursor.execute(operator, numbers, &mut self.state),
            _ => {
                let rules = self.drawing.rules.len();
                self.path.execute(operator, numbers, self.state.matrix, &mut self.drawing, self.file.budget);
                self.marks += self.drawing.rules.len() - rules;
            }
        }
    }

    fn set_font(&mut self, name: &[u8], dict: Object, size: f32) {
        let is_missing = dict.entries().is_empty();
        let fonts = &mut self.shared.fonts;
        self.drawing.is_damaged |= is_missing;
        self.state.font = if is_missing { fonts.stand_in(self.file, name) } else { fonts.get(self.file, dict) };
        self.state.font_size = size;
    }

    fn set_parameters(&mut self, operands: &[Token], resources: &Object) {
        let &[.., Token::Name(name)] = operands else { return };
        if let [font, size] = self.file.get(&self.resource(resources, "ExtGState", name), "Font").items() {
            self.set_font(name, self.file.resolve(font), size.number().unwrap_or(1.0));
        }
    }

    fn show(&mut self, operands: &[Token]) {
        self.marks += 1;
        if self.state.font.is_none() {
            self.set_font(b"", Object::Null, self.state.font_size);
        }
        let Some(mut pen) = Pen::new(&self.state, self.cursor.pen) else { return };
        for operand in operands {
            if let Some(thousandths) = operand.number() {
                pen.adjust(thousandths);
            } else if let Some(string) = operand.string() {
                self.file.budget.work.record(4 * string.len());
                pen.show(&string, self.area, &mut self.drawing, self.file);
            }
        }
        self.cursor.pen = pen.finish(self.cursor.pen);
    }
}
