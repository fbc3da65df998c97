//! `ladder listen` and `ladder new --from`, with a mock of the browser extension.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv6Addr, TcpListener, TcpStream};
use std::process::{Child, ChildStdout, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::support::{Folder, Ran};
use crate::test_folders::SUM;

const HEADERS: &str =
    "Host: localhost:10045\r\nOrigin: moz-extension://1f0c\r\nContent-Type: application/json";

/// A running `ladder listen`, on a port of its own.
struct Listener {
    child: Child,
    stdout: BufReader<ChildStdout>,
    port: u16,
}

impl Listener {
    fn start(folder: &Folder) -> Listener {
        let mut command = folder.command("listen --port 0");
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        let mut line = String::new();
        stdout.read_line(&mut line).unwrap();
        let port = line.split([':', ' ']).find_map(|word| word.parse().ok());
        Listener {
            child,
            stdout,
            port: port.unwrap(),
        }
    }

    /// Gives the response's status.
    fn send_to(&self, address: &str, request: &str) -> u16 {
        let mut stream = TcpStream::connect((address, self.port)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        assert!(!response.to_lowercase().contains("access-control"));
        response.split(' ').nth(1).unwrap().parse().unwrap()
    }

    fn post(&self, problem: &Value) -> u16 {
        self.send_to("127.0.0.1", &request("POST", HEADERS, &problem.to_string()))
    }

    /// Presses Ctrl-C, and gives all that it printed after its first line.
    fn stop(mut self) -> Ran {
        kill_process(Pid::from_child(&self.child), Signal::INT).unwrap();
        let mut text = String::new();
        self.stdout.read_to_string(&mut text).unwrap();
        self.child
            .stderr
            .take()
            .unwrap()
            .read_to_string(&mut text)
            .unwrap();
        let code = self.child.wait().unwrap().code().unwrap();
        Ran {
            code,
            text,
            json: Value::Null,
        }
        .exits(130)
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        // A test that fails must not leave it running.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn request(method: &str, headers: &str, body: &str) -> String {
    format!(
        "{method} / HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

fn problem(name: &str) -> Value {
    json!({
        "name": name,
        "group": "Mock - Round 1",
        "url": "https://judge.example/1",
        "interactive": false,
        "memoryLimit": 512,
        "timeLimit": 12500,
        "tests": [{ "input": "3 4\n", "output": "7\n" }, { "input": "1 1\n", "output": "2\n" }],
        "testType": "single",
        "input": { "type": "stdin" },
        "output": { "type": "stdout" },
        "batch": { "id": "round-1", "size": 3 },
    })
}

fn with_template() -> Folder {
    Folder::with(&[
        (".user-config/ladder/ladder.yaml", "template: mine.rs"),
        (".user-config/ladder/mine.rs", SUM),
    ])
}

#[test]
fn a_contest_becomes_folders_that_can_be_judged_at_once() {
    let folder = with_template();
    let listener = Listener::start(&folder);
    std::thread::scope(|scope| {
        for name in ["A. Two Numbers", "B. Brain's Sum", "C. 和"] {
            let listener = &listener;
            scope.spawn(move || assert_eq!(listener.post(&problem(name)), 200));
        }
    });
    let ran = listener
        .stop()
        .says("[3/3]")
        .says("b-brains-sum/ with 2 samples");
    let commands = ran
        .text
        .lines()
        .filter_map(|line| line.strip_prefix("  next: ladder "));
    let commands: Vec<&str> = commands.collect();
    assert_eq!(commands.len(), 3);
    for command in commands {
        let ran = folder.run(&format!("{command} --strict")).exits(0);
        ran.says("2 runs checked").says("12.5").says("512");
    }
}

#[test]
fn nothing_is_overwritten() {
    let folder = with_template();
    folder.write("b/notes.txt", "mine");
    let listener = Listener::start(&folder);
    listener.post(&problem("A"));
    let edited = ["a/main.rs", "a/test/sample-1.out"];
    edited.iter().for_each(|file| folder.write(file, "edited"));
    let mut namesake = problem("A");
    namesake["url"] = "https://judge.example/2".into();
    for again in [problem("A"), namesake, problem("B")] {
        assert_eq!(listener.post(&again), 200);
    }
    listener
        .stop()
        .says("in a/ already")
        .says("wrote a-2/")
        .says("wrote b-2/");
    assert_eq!(edited.map(|file| folder.read(file)), ["edited"; 2]);
    assert_eq!(folder.files("b"), ["b/notes.txt"]);
}

#[test]
fn what_a_web_page_could_send_is_refused() {
    let folder = Folder::with(&[]);
    let listener = Listener::start(&folder);
    let body = problem("A").to_string();
    let changed = |from, to| request("POST", &HEADERS.replace(from, to), &body);
    for (request, status) in [
        (changed("moz-extension:", "https:"), 403),
        (changed("moz-extension://1f0c", "null"), 403),
        (changed("localhost", "localhost.example"), 403),
        (
            changed("application/json", "text/plain; application/json"),
            415,
        ),
        (changed("Content-Type", "Accept"), 415),
        (request("OPTIONS", HEADERS, ""), 405),
        (request("GET", HEADERS, ""), 405),
        (request("POST", HEADERS, "{\"name\": 1}"), 400),
        (
            request("POST", HEADERS, "").replace(": 0\r", ": 99999999999\r"),
            413,
        ),
        (request("POST", &"X: y\r\n".repeat(9000), ""), 413),
        (format!("POST / HTTP/1.1\r\n{HEADERS}\r\n\r\n"), 411),
        ("hello\n\n".into(), 400),
    ] {
        assert_eq!(listener.send_to("127.0.0.1", &request), status, "{request}");
    }
    listener
        .stop()
        .says("it came from the web page https://1f0c")
        .says("template: FILE");
    assert!(folder.files("").is_empty());
}

#[test]
fn a_stalled_client_holds_up_nobody_and_both_loopbacks_answer() {
    let folder = Folder::with(&[]);
    let listener = Listener::start(&folder);
    let post = request("POST", HEADERS, &problem("A").to_string());
    let mut stalled = TcpStream::connect(("127.0.0.1", listener.port)).unwrap();
    stalled
        .write_all(&post.as_bytes()[..post.len() - 5])
        .unwrap();
    assert_eq!(listener.post(&problem("B")), 200);
    if TcpListener::bind((Ipv6Addr::LOCALHOST, 0)).is_ok() {
        assert_eq!(listener.send_to("::1", &post), 200);
    }
    let taken = format!("listen --port {}", listener.port);
    folder.run(&taken).exits(2).says("cannot listen on port");
    listener.stop();
}

#[test]
fn names_are_only_text() {
    let folder = Folder::with(&[]);
    let listener = Listener::start(&folder);
    for name in [
        "../up",
        "/tmp/x",
        "..",
        "-rf",
        "\x1b[2J\n$(x)\0",
        &"é".repeat(999),
    ] {
        let mut problem = problem(name);
        problem["url"] = "x\nvalidator: y".into();
        assert_eq!(listener.post(&problem), 200);
    }
    listener.stop().never_says("\x1b");
    for name in ["up", "tmp-x", "problem", "rf", "2j-x", &"é".repeat(30)] {
        folder.write(&format!("{name}/a.rs"), SUM);
        folder
            .run(&format!("list {name}/a.rs --strict"))
            .exits(0)
            .never_says("\x1b");
    }
}

#[test]
fn a_file_gives_the_same_folder_and_says_what_cannot_be_judged() {
    let folder = with_template();
    let from = |name: &str, changes: Value| {
        let mut problem = problem("A");
        problem
            .as_object_mut()
            .unwrap()
            .extend(changes.as_object().unwrap().clone());
        folder.write(
            "a.json",
            format!("\u{feff}{problem:#}").replace('\n', "\r\n"),
        );
        folder.run(&format!("new {name} --from a.json"))
    };
    from("p", json!({}))
        .exits(0)
        .says("next: ladder judge p/main.rs");
    folder.write("p/a.json", folder.read("a.json"));
    folder
        .json("judge p/main.rs --strict")
        .exits(0)
        .gives("p/main.rs", "AC AC");
    from("p", json!({})).exits(2).says("p exists already");

    from("talk", json!({ "interactive": true }))
        .says("it is interactive")
        .never_says("next");
    folder
        .run("judge talk/main.rs")
        .exits(2)
        .says("it needs an interactor");

    let file = |name| json!({ "type": "file", "fileName": name });
    from(
        "paint",
        json!({ "input": file("paint.in"), "output": file("paint.out") }),
    )
    .exits(0);
    assert!(
        folder
            .read("paint/problem.yaml")
            .contains(r#"files: { input: "paint.in", output: "paint.out" }"#)
    );
    folder.run("list paint/main.rs").exits(0);
    from("up", json!({ "output": file("../x") })).says("is not a plain file name");
    folder
        .run("judge up/main.rs")
        .exits(2)
        .says("is not a plain file name");

    from("bare", json!({ "timeLimit": null, "tests": [] }))
        .says("no usable time limit")
        .says("no samples");
    folder.write("a.md", "# Two Sum");
    folder
        .run("new s --from a.md")
        .exits(2)
        .says("a.md: it is no contest's statement");
    assert!(!folder.path("s").exists());
}
