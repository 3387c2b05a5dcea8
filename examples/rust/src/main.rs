//! A very small Forth. It runs the program on its standard input.
use std::collections::HashMap;

#[derive(Clone, Copy)]
enum Op {
    Push(i64),
    Call(usize),
    Jump(usize),
    JumpIfZero(usize),
    Return,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Less,
    Equal,
    Dup,
    Drop,
    Swap,
    Over,
    Load,
    Store,
    Print,
}

/// Makes the jump at `from` lead to the next operation.
fn resolve(code: &mut [Op], from: usize) {
    let here = code.len();
    if let Op::Jump(target) | Op::JumpIfZero(target) = &mut code[from] {
        *target = here;
    }
}

fn compile(source: &str) -> Vec<Op> {
    use Op::*;
    #[rustfmt::skip]
    let mut words = HashMap::from([
        ("+", Add), ("-", Subtract), ("*", Multiply), ("/", Divide), ("mod", Remainder),
        ("<", Less), ("=", Equal), ("dup", Dup), ("drop", Drop), ("swap", Swap), ("over", Over),
        ("@", Load), ("!", Store), (".", Print),
    ]);
    let (mut code, mut open) = (Vec::new(), Vec::new());
    let mut tokens = source.split_whitespace();
    while let Some(token) = tokens.next() {
        let here = code.len();
        match token {
            ":" => {
                words.insert(tokens.next().expect("a name"), Call(here + 1));
                open.push(here);
                code.push(Jump(0));
            }
            ";" => {
                code.push(Return);
                resolve(&mut code, open.pop().expect(":"));
            }
            "if" => {
                open.push(here);
                code.push(JumpIfZero(0));
            }
            "else" => {
                code.push(Jump(0));
                resolve(&mut code, open.pop().expect("if"));
                open.push(here);
            }
            "then" => resolve(&mut code, open.pop().expect("if")),
            "begin" => open.push(here),
            "until" => code.push(JumpIfZero(open.pop().expect("begin"))),
            _ => code.push(token.parse().map_or_else(|_| words[token], Push)),
        }
    }
    code.push(Return);
    code
}

struct Stack(Vec<i64>);

impl Stack {
    fn pop(&mut self) -> i64 {
        self.0.pop().expect("the stack is empty")
    }

    fn combine(&mut self, operation: impl Fn(i64, i64) -> i64) {
        let (right, left) = (self.pop(), self.pop());
        self.0.push(operation(left, right));
    }
}

impl Drop for Stack {
    fn drop(&mut self) {
        println!("{} left on the stack", self.0.len());
    }
}

fn run(code: &[Op]) {
    let (mut stack, mut callers, mut memory) = (Stack(Vec::new()), Vec::new(), vec![0; 1 << 16]);
    let mut next = 0;
    loop {
        let op = code[next];
        next += 1;
        match op {
            Op::Push(number) => stack.0.push(number),
            Op::Call(target) => callers.push(std::mem::replace(&mut next, target)),
            Op::Jump(target) => next = target,
            Op::JumpIfZero(target) => {
                if stack.pop() == 0 {
                    next = target;
                }
            }
            Op::Return => match callers.pop() {
                Some(caller) => next = caller,
                None => return,
            },
            Op::Add => stack.combine(i64::wrapping_add),
            Op::Subtract => stack.combine(i64::wrapping_sub),
            Op::Multiply => stack.combine(i64::wrapping_mul),
            Op::Divide => stack.combine(|left, right| left / right),
            Op::Remainder => stack.combine(|left, right| left % right),
            Op::Less => stack.combine(|left, right| (left < right).into()),
            Op::Equal => stack.combine(|left, right| (left == right).into()),
            Op::Dup => stack.0.push(stack.0[stack.0.len() - 1]),
            Op::Over => stack.0.push(stack.0[stack.0.len() - 2]),
            Op::Drop => _ = stack.pop(),
            Op::Swap => {
                let depth = stack.0.len();
                stack.0.swap(depth - 1, depth - 2);
            }
            Op::Load => {
                let address = stack.pop();
                stack.0.push(memory[address as usize]);
            }
            Op::Store => {
                let address = stack.pop();
                memory[address as usize] = stack.pop();
            }
            Op::Print => println!("{}", stack.pop()),
        }
    }
}

fn main() {
    let source = std::io::read_to_string(std::io::stdin()).expect("a program");
    run(&compile(&source));
}
