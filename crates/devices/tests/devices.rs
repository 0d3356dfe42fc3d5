//! Which workarounds a `[device]` table turns on.

use chiaro_devices::{Api, Device, Price, Workaround};

fn names(table: &str, api: Api) -> Vec<&'static str> {
    let device: Device = toml::from_str(table).unwrap();
    let chosen = Workaround::ALL.iter().filter(|&&it| device.workarounds(api).has(it));
    chosen.map(|it| it.fault().name).collect()
}

fn error(table: &str) -> String {
    toml::from_str::<Device>(table).unwrap_err().message().to_owned()
}

#[test]
fn with_no_device_all_are_on_that_have_no_price() {
    for table in ["", "vendor = 0"] {
        for fault in Workaround::ALL.iter().map(|it| it.fault()) {
            for &api in fault.apis {
                assert_eq!(names(table, api).contains(&fault.name), fault.price == Price::None);
            }
        }
    }
}

#[test]
fn a_vendor_gets_its_own_and_no_others() {
    let adreno = ["uniform_component", "vector_clamp", "depth_compare", "texture_parameter"];
    assert_eq!(names("vendor = 0x4d4f4351\nsystem = 'windows'", Api::Vulkan), adreno);
    let phone = names("vendor = 'Qualcomm'\nis_32_bit = true", Api::Vulkan);
    assert!(phone.contains(&"matrix_argument") && phone.contains(&"cube_depth_compare"));
    assert_eq!(names("vendor = 'arm'", Api::Vulkan), ["texture_parameter", "pack_4x8"]);
    assert_eq!(names("vendor = 0x10de", Api::Vulkan), [""; 0]);
    assert_eq!(names("vendor = 0x10de", Api::OpenGl), ["array_length"]);
    assert_eq!(names("vendor = 0x1234", Api::Direct3d), [""; 0]);
}

#[test]
fn a_mended_driver_drops_its_workarounds() {
    let radv = |version| {
        let table = format!("vendor = 'amd'\nsystem = 'linux'\ndriver_version = '{version}'");
        names(&table, Api::Vulkan)
    };
    assert_eq!(radv("Mesa 25.2.8-1 (LLVM 30.1)"), ["float_sign", "scalar_length"]);
    assert_eq!(radv("Mesa 25.10.0"), [""; 0]);
    let own = "vendor = 'amd'\ndriver = 'AMD proprietary driver'";
    assert_eq!(names(own, Api::Vulkan), ["nested_subgroup_extremes"]);

    let divides = |rest| {
        names(&format!("vendor = 'apple'\n{rest}"), Api::Metal).contains(&"unsigned_division")
    };
    assert!(divides("") && divides("system_version = 'Version 26.6 (Build 25G1)'"));
    assert!(!divides("system_version = '26.6.1'"));
    assert!(divides("system = 'ios'\nsystem_version = '26.6.1'"));
}

#[test]
fn an_architecture_counts_only_if_it_is_known_to_be_earlier() {
    let has = |vendor, architecture, api, name| {
        names(&format!("vendor = '{vendor}'\narchitecture = '{architecture}'"), api).contains(&name)
    };
    for (architecture, is_on) in [("gen-9", false), ("gen-12lp", true), ("xe-hpg", true)] {
        assert_eq!(has("intel", architecture, Api::Direct3d, "workgroup_composites"), is_on);
    }
    for (architecture, is_on) in [("Apple8", false), ("apple10", true), ("metal-3", true)] {
        assert_eq!(has("apple", architecture, Api::Metal, "unpack_unorm_2x16"), is_on);
    }
}

#[test]
fn a_workaround_can_be_chosen_by_name_under_its_own_api() {
    let table = "vendor = 'arm'\nworkarounds = { pack_4x8 = false, depth_compare = true }";
    assert_eq!(names(table, Api::Vulkan), ["depth_compare", "texture_parameter"]);
    assert_eq!(names(table, Api::OpenGl), [""; 0]);
}

#[test]
fn what_would_drop_workarounds_by_mistake_is_refused() {
    assert!(error("vendor = 'qualcom'").starts_with("`qualcom` is no vendor"));
    assert_eq!(error("vendor = true"), "expected a PCI id, or the name of a vendor");
    assert!(error("driver_version = '104865793'").contains("is no version"));
    assert!(error("system_version = 'Sonoma'").contains("is no version"));
}

#[test]
fn a_flawless_device_gets_none() {
    for &workaround in Workaround::ALL {
        for &api in workaround.fault().apis {
            assert!(!Device::flawless().workarounds(api).has(workaround));
        }
    }
}
