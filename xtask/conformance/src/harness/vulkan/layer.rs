//! Khronos's validation layer. It checks a run against Vulkan's rules, and shows what `debugPrintf`
//! prints.

use std::ffi::{CStr, c_void};
use std::sync::Mutex;

use anyhow::{Result, ensure};
use ash::{ext, vk};

const NAME: &CStr = c"VK_LAYER_KHRONOS_validation";
const PRINTED: &CStr = c"VVL-DEBUG-PRINTF";

/// What the layer has said since the last [`check`](Self::check).
#[derive(Default)]
pub(super) struct Log {
    errors: Mutex<Vec<String>>,
    printed: Mutex<Vec<String>>,
}

impl Log {
    /// Creates an instance with the layer, which reports to this log.
    pub(super) fn instance(
        &'static self,
        entry: &ash::Entry,
        info: vk::InstanceCreateInfo,
    ) -> Result<ash::Instance> {
        let (layers, extensions) = ([NAME.as_ptr()], [ext::debug_utils::NAME.as_ptr()]);
        let printing = [vk::ValidationFeatureEnableEXT::DEBUG_PRINTF];
        let mut features =
            vk::ValidationFeaturesEXT::default().enabled_validation_features(&printing);
        let info = info.enabled_layer_names(&layers).enabled_extension_names(&extensions);
        use vk::{
            DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Kind,
        };
        let mut messenger = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::INFO | Severity::ERROR)
            .message_type(Kind::GENERAL | Kind::VALIDATION)
            .pfn_user_callback(Some(listen))
            .user_data(std::ptr::from_ref(self).cast_mut().cast());
        unsafe {
            // The messenger in the chain listens only while the instance is made.
            let lasting = messenger;
            let info = info.push_next(&mut features).push_next(&mut messenger);
            let instance = entry.create_instance(&info, None)?;
            ext::debug_utils::Instance::new(entry, &instance)
                .create_debug_utils_messenger(&lasting, None)?;
            Ok(instance)
        }
    }

    /// Fails if a rule was broken, or unless the shaders printed just these lines. It empties the
    /// log.
    pub(super) fn check(&self, lines: &[String]) -> Result<()> {
        let [errors, printed] = [&self.errors, &self.printed]
            .map(|list| std::mem::take(&mut *list.lock().expect("`listen` does not panic")));
        ensure!(errors.is_empty(), "the validation layer: {}", errors.join("\n"));
        ensure!(printed == lines, "the shaders printed {printed:?}, not {lines:?}");
        Ok(())
    }
}

unsafe extern "system" fn listen(
    severity: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT,
    log: *mut c_void,
) -> vk::Bool32 {
    let (data, log) = unsafe { (&*data, &*log.cast::<Log>()) };
    let (id, text) = unsafe { (data.message_id_name_as_c_str(), data.message_as_c_str()) };
    let text = text.unwrap_or_default().to_string_lossy();
    if id == Some(PRINTED) {
        // A line about the command comes first.
        let line = text.split_once('\n').map_or(&*text, |it| it.1);
        log.printed.lock().iter_mut().for_each(|printed| printed.push(line.into()));
    } else if severity == vk::DebugUtilsMessageSeverityFlagsEXT::ERROR {
        log.errors.lock().iter_mut().for_each(|errors| errors.push(text.to_string()));
    }
    vk::FALSE
}
