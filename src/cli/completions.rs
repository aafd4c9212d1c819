//! `completions`: scripts for bash, zsh and fish.

use super::exit::{CommandResult, Failure};
use super::output;
use super::table::{Command, Flag, Invocation, Program};

pub const COMMAND: Command = Command {
    operands: "SHELL",
    operand_count: 1..=1,
    about: "Source the script, or save it where the shell looks for completions.",
    uses_network: false,
    examples: &["completions fish | source"],
    ..Command::new("completions", "Print completions for bash, zsh or fish", run)
};

fn run(invocation: &Invocation) -> CommandResult {
    let script = match invocation.operand().as_deref() {
        Some("bash") => bash,
        Some("zsh") => zsh,
        Some("fish") => fish,
        _ => return Err(Failure::Usage("the shell must be bash, zsh or fish".to_owned())),
    };
    output::print(&script(invocation.program))
}

fn command_names(program: &Program, separator: &str) -> String {
    program.commands.iter().map(|command| command.name).collect::<Vec<_>>().join(separator)
}

/// `case` arms that set `options` to the flags of the command that was typed.
fn flag_arms(program: &Program, word: impl Fn(&Flag) -> String, assign: impl Fn(String) -> String) -> String {
    let arm = |pattern: &str, command| {
        format!(
            "        {pattern}) {} ;;\n",
            assign(program.flags_of(command).map(&word).collect::<Vec<_>>().join(" "))
        )
    };
    program.commands.iter().map(|command| arm(command.name, command)).chain([arm("*", &program.commands[0])]).collect()
}

fn quote(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

fn bash(program: &Program) -> String {
    let name = program.name;
    let function = name.replace('-', "_");
    let arms = flag_arms(program, |flag| format!("--{}", flag.name), |flags| format!("options='{flags}'"));
    format!(
        r#"_{function}() {{
    local current=${{COMP_WORDS[COMP_CWORD]}} command= word options
    for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
        case $word in {patterns}) command=$word; break ;; esac
    done
    case $command in
{arms}    esac
    if [[ $current == -* ]]; then
        COMPREPLY=($(compgen -W "$options --help --version" -- "$current"))
    elif [[ -z $command ]]; then
        COMPREPLY=($(compgen -W '{names}' -- "$current"))
    elif [[ $command == completions ]]; then
        COMPREPLY=($(compgen -W 'bash zsh fish' -- "$current"))
    fi
}}
complete -o default -F _{function} {name}
"#,
        patterns = command_names(program, "|"),
        names = command_names(program, " "),
    )
}

fn zsh(program: &Program) -> String {
    let name = program.name;
    let arms =
        flag_arms(program, |flag| quote(&format!("--{}:{}", flag.name, flag.help)), |flags| format!("flags=({flags})"));
    let commands: Vec<_> =
        program.commands.iter().map(|command| quote(&format!("{}:{}", command.name, command.summary))).collect();
    format!(
        r#"#compdef {name}
_{name}() {{
    local -a flags names=({commands})
    local command=${{${{words[2,CURRENT-1]}}[(r)({patterns})]}}
    case $command in
{arms}    esac
    if [[ $PREFIX == -* ]]; then
        _describe option flags
    elif [[ -z $command ]]; then
        _describe command names
    elif [[ $command == completions ]]; then
        compadd bash zsh fish
    else
        _files
    fi
}}
if [[ $funcstack[1] == _{name} ]]; then _{name} "$@"; else compdef _{name} {name}; fi
"#,
        commands = commands.join(" "),
        patterns = command_names(program, "|"),
    )
}

fn fish(program: &Program) -> String {
    let complete = format!("complete -c {}", program.name);
    let undecided = format!("not __fish_seen_subcommand_from {}", command_names(program, " "));
    let flag_lines = |condition: &str, command| -> String {
        let line = |flag: &Flag| {
            let value = if flag.takes_file() { " -r" } else { flag.value.map_or("", |_| " -x") };
            format!("{complete} -n '{condition}' -l {}{value} -d {}\n", flag.name, quote(flag.help))
        };
        program.flags_of(command).map(line).collect()
    };
    let mut script = flag_lines(&undecided, &program.commands[0]);
    for command in program.commands {
        script += &format!("{complete} -f -n '{undecided}' -a {} -d {}\n", command.name, quote(command.summary));
        script += &flag_lines(&format!("__fish_seen_subcommand_from {}", command.name), command);
    }
    script + &format!("{complete} -f -n '__fish_seen_subcommand_from completions' -a 'bash zsh fish'\n")
}
