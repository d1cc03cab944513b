#include "xmlvm.h"
#include "sample_Compute_Injected.h"
//XMLVM_BEGIN_NATIVE_IMPLEMENTATION
#include "algorithms.h"

static void *elements(org_xmlvm_runtime_XMLVMArray *array)
{
    return array->fields.org_xmlvm_runtime_XMLVMArray.array_;
}
//XMLVM_END_NATIVE_IMPLEMENTATION

void sample_Compute_Injected_sort___int_1ARRAY(JAVA_OBJECT n1)
{
    XMLVM_CLASS_INIT(sample_Compute_Injected)
    //XMLVM_BEGIN_NATIVE[sample_Compute_Injected_sort___int_1ARRAY]
    sort(elements(n1), XMLVMArray_count(n1));
    //XMLVM_END_NATIVE
}

void sample_Compute_Injected_transform___double_1ARRAY(JAVA_OBJECT n1)
{
    XMLVM_CLASS_INIT(sample_Compute_Injected)
    //XMLVM_BEGIN_NATIVE[sample_Compute_Injected_transform___double_1ARRAY]
    transform(elements(n1), XMLVMArray_count(n1));
    //XMLVM_END_NATIVE
}
