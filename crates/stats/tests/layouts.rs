use irstat_stats::{Row, read, write};

const ROWS: [Row<'_>; 4] = [
    Row { group: "instcount", name: "TotalInsts", description: "Number of all", value: 138 },
    Row { group: "instcount", name: "NumRetInst", description: "Number of Ret insts", value: 1 },
    Row { group: "instcount", name: "NumAddInst", description: "Number of Add insts", value: 0 },
    Row { group: "inline-cost", name: "NumCalls", description: "Calls - analyzed", value: 2 },
];

const TEXT: &str = "\
===-------------------------------------------------------------------------===
                          ... Statistics Collected ...
===-------------------------------------------------------------------------===

  2 inline-cost - Calls - analyzed
  1 instcount   - Number of Ret insts
138 instcount   - Number of all

";

const JSON: &str = "{\n\t\"inline-cost.NumCalls\": 2,\n\t\"instcount.NumRetInst\": 1,\n\t\
                    \"instcount.TotalInsts\": 138\n}\n";

fn values(text: &str) -> Option<Vec<u64>> {
    Some(read::rows(text)?.iter().map(|row| row.value).collect())
}

#[test]
fn writes_what_llvm_writes() {
    assert_eq!(write::text(&ROWS), TEXT);
    assert_eq!(write::json(&ROWS), JSON);
    assert_eq!(write::text(&ROWS[2..3]), "");
}

#[test]
fn timings_go_slowest_first() {
    let table = write::timings(&[("Read", 0.001), ("Count", 0.003)]);
    let expected = "   ---Wall Time---  --- Name ---
   0.0030 ( 75.0%)  Count
   0.0010 ( 25.0%)  Read
   0.0040 (100.0%)  Total

";
    assert!(table.ends_with(expected), "{table}");
    assert!(write::timings(&[("Read", 0.0)]).contains("        -----       Read\n"));
}

#[test]
fn reads_reports_however_they_were_saved() {
    let stamped: String = TEXT.lines().map(|line| format!("12:00:01 [cc] {line}\n")).collect();
    let among_output = format!("3 files - compiling\n{TEXT}warning: unused\n");
    let without_banner = TEXT.split_once("\n\n").unwrap().1;
    let with_timer = JSON.replace("138", "138,\n\t\"time.pass.Verifier.instr\": 7");
    let on_one_line = JSON.replace(['\n', '\t'], "");
    for text in [TEXT, JSON, &stamped, &among_output, without_banner, &with_timer, &on_one_line] {
        assert_eq!(values(text), Some(vec![2, 1, 138]), "{text}");
    }
    assert_eq!(read::rows(TEXT).unwrap()[0].description, "Calls - analyzed");
}

#[test]
fn tells_an_empty_report_from_none() {
    assert_eq!(values(TEXT.split_once("\n\n").unwrap().0), Some(vec![]));
    assert_eq!(values("3 files - compiling\ndone"), None);
    assert_eq!(values("{\"version\": 1}"), None);
}
