//! The functions that lowered code calls, one for each `Helper`.

use cezve_layout::TypeId;

use crate::{Completion, Context, Ref, Returned, Word, heap, monitor, types};

macro_rules! helpers {
    ($(fn $symbol:ident($context:pat_param $(, $parameter:ident: $type:ty)*) $(-> $result:ty)? $body:block)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $symbol(context: &Context $(, $parameter: u64)*) -> Returned {
            #[inline(always)]
            fn body($context: &Context $(, $parameter: $type)*) -> Completion$(<$result>)? $body
            // SAFETY: lowering passes these types.
            $(let $parameter = unsafe { <$type as Word>::from_word($parameter) };)*
            body(context $(, $parameter)*).into()
        }
    )*};
}

fn type_of(id: i32) -> &'static cezve_layout::Type {
    types::get(TypeId(id as u32))
}

helpers! {
    fn cezve_check_stack(context) {
        context.check_stack()
    }

    fn cezve_safepoint(context) {
        context.poll();
        Ok(())
    }

    fn cezve_new_object(context, id: i32) -> Ref {
        heap::new_object(context, type_of(id))
    }

    fn cezve_new_array(context, id: i32, length: i32) -> Ref {
        heap::new_array(context, type_of(id), length)
    }

    fn cezve_write_barrier(context, object: Ref, slot: u64) {
        heap::write_barrier(context, object, slot as usize);
        Ok(())
    }

    fn cezve_initialise(context, id: i32) {
        types::initialise(context, type_of(id))
    }

    fn cezve_monitor_enter(context, object: Ref) {
        monitor::enter(context, object)
    }

    fn cezve_monitor_exit(context, object: Ref) {
        monitor::exit(context, object)
    }

    fn cezve_check_store(context, array: Ref, element: Ref) {
        if types::is_subtype(element.ty(), types::get(array.ty().component)) { Ok(()) } else { Err(context.array_store(element)) }
    }

    fn cezve_throw_null_pointer(context) {
        Err(context.null_pointer())
    }

    fn cezve_throw_index(context, index: i32, length: i32) {
        Err(context.index_out_of_bounds(index, length))
    }

    fn cezve_throw_divide_by_zero(context) {
        Err(context.divide_by_zero())
    }

    fn cezve_throw_class_cast(context, object: Ref, id: i32) {
        Err(context.class_cast(object, type_of(id)))
    }

    fn cezve_count(_, key: u64, receiver: Option<Ref>) {
        crate::profile::count(key, receiver.map_or(TypeId::NONE, |object| object.ty().id));
        Ok(())
    }

    fn cezve_float_remainder(_, dividend: f32, divisor: f32) -> f32 {
        Ok(dividend % divisor)
    }

    fn cezve_double_remainder(_, dividend: f64, divisor: f64) -> f64 {
        Ok(dividend % divisor)
    }
}
