#include "xmlvm.h"
#include "sample_Zlib.h"
//XMLVM_BEGIN_NATIVE_IMPLEMENTATION
#include <zlib.h>

#include "java_io_IOException.h"

static Bytef *bytes(org_xmlvm_runtime_XMLVMArray *array)
{
    return (Bytef *) array->fields.org_xmlvm_runtime_XMLVMArray.array_;
}

static void check(int status)
{
    if (status != Z_OK) XMLVM_THROW_WITH_CSTRING(java_io_IOException, zError(status))
}
//XMLVM_END_NATIVE_IMPLEMENTATION

JAVA_INT sample_Zlib_compress___byte_1ARRAY_byte_1ARRAY(JAVA_OBJECT n1, JAVA_OBJECT n2)
{
    XMLVM_CLASS_INIT(sample_Zlib)
    //XMLVM_BEGIN_NATIVE[sample_Zlib_compress___byte_1ARRAY_byte_1ARRAY]
    uLongf length = XMLVMArray_count(n2);
    check(compress(bytes(n2), &length, bytes(n1), XMLVMArray_count(n1)));
    return length;
    //XMLVM_END_NATIVE
}

JAVA_OBJECT sample_Zlib_uncompress___byte_1ARRAY_int(JAVA_OBJECT n1, JAVA_INT n2)
{
    XMLVM_CLASS_INIT(sample_Zlib)
    //XMLVM_BEGIN_NATIVE[sample_Zlib_uncompress___byte_1ARRAY_int]
    JAVA_OBJECT result = XMLVMArray_createSingleDimension(__CLASS_byte, n2);
    uLongf length = n2;
    check(uncompress(bytes(result), &length, bytes(n1), XMLVMArray_count(n1)));
    return result;
    //XMLVM_END_NATIVE
}

JAVA_INT sample_Zlib_bound___int(JAVA_INT n1)
{
    XMLVM_CLASS_INIT(sample_Zlib)
    //XMLVM_BEGIN_NATIVE[sample_Zlib_bound___int]
    return compressBound(n1);
    //XMLVM_END_NATIVE
}
