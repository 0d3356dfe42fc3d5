//! Makes the table of faults in `docs/devices.md`.

use chiaro_devices::{Api, Price, Workaround};

#[test]
fn the_table_of_faults_is_what_the_code_does() {
    let head = "| Workaround | API | Devices | Pattern | Rewrite | On by default | Source |";
    let rows: String = Workaround::ALL.iter().map(|&workaround| row(workaround)).collect();
    chiaro_testing::manual::assert_table("devices.md", head, &rows);
}

fn row(workaround: Workaround) -> String {
    let fault = workaround.fault();
    let apis: Vec<_> = fault.apis.iter().copied().map(Api::name).collect();
    let is_default = match fault.price {
        Price::None => "yes",
        Price::Host => "no: it needs the host",
        Price::Inexact => "no: results change",
    };
    let (name, apis) = (format!("`{}`", fault.name), apis.join(", "));
    let cells =
        [&name, &apis, fault.devices, fault.pattern, fault.rewrite, is_default, fault.source];
    format!("| {} |\n", cells.join(" | "))
}
